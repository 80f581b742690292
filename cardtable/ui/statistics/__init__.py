"""The statistics dialog: figures, a chart and the history."""
