import pytest

from engine.data.options import ReadOptions
from engine.data.read.reader import read_file


@pytest.fixture
def read(tmp_path):
    """Write text or bytes to a file and read it back."""

    def write_and_read(content, for_prediction=False, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, ReadOptions(**options), for_prediction=for_prediction)

    return write_and_read


@pytest.fixture
def column_of(read):
    """Read cells as the second column of a tab-separated file."""

    def read_cells(cells, name="v", **options):
        lines = [f"x\t{name}", *(f"{row}\t{cell}" for row, cell in enumerate(cells))]
        return read("\n".join(lines), **options).table.columns[1]

    return read_cells
