"""Every format but plain text is parsed in a process of its own, which may crash without harm to the app.

`process.py` starts it, and `child.py` is what it runs. It never loads Polars. For a workbook it does not even load
`engine.core`, whose NumPy would take longer than the parsing.
"""
