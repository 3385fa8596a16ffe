import os

# The tests need no screen. Set QT_QPA_PLATFORM=xcb to watch them on one.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
