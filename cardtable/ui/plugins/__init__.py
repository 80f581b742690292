"""The Plugins dialog."""

from cardtable.plugins.install.sources import is_plugin_source
from cardtable.ui.plugins.dialog import PluginsDialog

__all__ = ["PluginsDialog", "is_plugin_source"]
