"""An EPUB's ZIP file, sent while it is being made."""

from collections.abc import Iterable, Iterator
from io import SEEK_SET, BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

MEDIA_TYPE = "application/epub+zip"


class Tail(BytesIO):
    """The end of a file whose start has been sent. ZipFile can still go back to write an entry's size before it."""

    sent = 0

    def tell(self) -> int:
        return self.sent + super().tell()

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        return self.sent + super().seek(offset - self.sent if whence == SEEK_SET else offset, whence)

    def take(self) -> bytes:
        unsent = self.getvalue()
        super().seek(0)
        self.truncate()
        self.sent += len(unsent)
        return unsent


def zipped(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    tail = Tail()
    with ZipFile(tail, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", MEDIA_TYPE, ZIP_STORED)  # e-readers look for it at a fixed place
        for name, content in files:
            archive.writestr(name, content)
            yield tail.take()
    yield tail.take()
