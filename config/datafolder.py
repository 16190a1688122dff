"""The folder that holds a site's database, secret key and collected static files."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import platformdirs
from django.core.files import locks


def data_folder() -> Path:
    folder = Path(os.environ.get("RIPOSTE_DATA_DIR") or platformdirs.user_data_dir("riposte")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, so that processes starting together agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as fresh, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=fresh, flush=True)
            os.link(fresh.name, path)
    return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    with written_whole(folder / "secret_key") as file:
        file.write(f"{key}\n".encode())


def claim_for_serving(folder: Path) -> bool:
    """False if another process has the claim. It lasts until this one ends, however it ends, or starts itself again."""
    return locks.lock(os.open(folder / "serving", os.O_WRONLY | os.O_CREAT, 0o600), locks.LOCK_EX | locks.LOCK_NB)


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that takes the place of `path` once it is all on the disk."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".riposte-", suffix=".unfinished")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
