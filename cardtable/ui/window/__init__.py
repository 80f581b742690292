"""The main window, and the parts around the table: menus, commands, figures and alerts."""
