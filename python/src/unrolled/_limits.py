"""The engine's limit on files, checked before anything is read or sent."""

from pathlib import Path

from ._errors import RefusedError

#: As in src/limits.rs.
MAX_BYTES = 512 << 20


def check_size(size: int, name: str) -> None:
    if size > MAX_BYTES:
        raise RefusedError(f"{name} is larger than the limit of {MAX_BYTES >> 20} MiB.")


def read_file(path: Path) -> bytes:
    path = path.expanduser()
    check_size(path.stat().st_size, path.name)
    return path.read_bytes()
