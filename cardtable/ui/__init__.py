"""The window. The only package that imports Qt."""

import os

# Qt would share each card's pixels among threads, which takes longer than drawing them.
os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
