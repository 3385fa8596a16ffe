"""How the names of data files usually end. The Open dialog lists these, though the content decides the format."""

DATA_SUFFIXES = (
    *(".csv", ".tsv", ".tab", ".txt", ".dat", ".data"),
    *(".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    *(".dta", ".sav", ".zsav", ".mat", ".arff"),
    *(".zip", ".gz", ".tgz", ".bz2", ".xz", ".tar"),
)
