"""Naming a file, and sending it while it is still being written."""

from collections.abc import Iterator
from itertools import accumulate

import regex
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

UNFIT_FOR_A_FILE_NAME = regex.compile(r'[\s/\\:*?"<>|\p{Control}\p{Bidi_Control}]+')
MOST_BYTES = 200  # file systems allow 255, and a browser may add " (1)"


def download(chunks: Iterator[str] | Iterator[bytes], name: str, content_type: str) -> StreamingHttpResponse:
    charset = "" if content_type.endswith("zip") else "; charset=utf-8"
    response = StreamingHttpResponse(chunks, content_type=content_type + charset)
    response["Content-Disposition"] = content_disposition_header(as_attachment=True, filename=name) or ""
    return response


def file_name(title: str, ending: str, *, untitled: str = "Fight") -> str:
    letters = regex.findall(r"\X", UNFIT_FOR_A_FILE_NAME.sub(" ", title))
    fitting = [start for start in accumulate(letters, initial="") if len(start.encode()) <= MOST_BYTES]
    return (fitting[-1].strip(". ") or untitled) + ending
