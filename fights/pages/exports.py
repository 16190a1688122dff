from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.shortcuts import render

from fights.community.profiles.chapters import contents, readable_chapters
from fights.core.access import thread_address
from fights.core.reading import with_seats
from fights.exports import clippings
from fights.exports.book.container import MEDIA_TYPE as EPUB
from fights.exports.book.writing import write_book
from fights.exports.dialects import BBCode, Markdown, PhpBB
from fights.exports.html import write_html
from fights.exports.record import write_record
from fights.exports.text import write_text
from fights.models import Fight
from fights.pages.readers import for_readers
from runtime.downloads import download, file_name
from runtime.requests import Request


@dataclass(frozen=True)
class Format:
    name: str
    purpose: str
    content_type: str
    write: Callable[..., Iterator[str] | Iterator[bytes]]


FORMATS = {
    "epub": Format("E-book", "An EPUB, with a cover and the cast, for an e-reader or a phone.", EPUB, write_book),
    "html": Format("Web page", "One file, with the portraits, that opens in any browser.", "text/html", write_html),
    "txt": Format("BBCode", "To paste into a forum.", "text/plain", partial(write_text, BBCode())),
    "phpbb.txt": Format("phpBB", "For that forum, which has fewer tags.", "text/plain", partial(write_text, PhpBB())),
    "md": Format("Markdown", "For a wiki, a blog or your notes.", "text/markdown", partial(write_text, Markdown())),
}


@for_readers
def export(request: Request, fight: Fight) -> HttpResponse:
    context = {
        "fight": fight,
        "thread": thread_address(request, fight),
        "formats": FORMATS,
        "contents": contents(fight, request.user),
        "sections": clippings.of_sheets(fight),
    }
    return render(request, "exports/export.html", context)


@for_readers
def transcript(request: Request, fight: Fight, extension: str, story_only: bool) -> StreamingHttpResponse:
    if not (chosen := FORMATS.get(extension)):
        raise Http404
    name = file_name(fight.title, f" (story).{extension}" if story_only else f".{extension}")
    return download(chosen.write(fight, story_only=story_only), name, chosen.content_type)


@for_readers
def saga(request: Request, fight: Fight) -> StreamingHttpResponse:
    chapters = readable_chapters(fight, request.user)
    return download(write_book(*chapters, story_only=True), file_name(chapters[0].title, " (saga).epub"), EPUB)


@for_readers
def record(request: Request, fight: Fight) -> StreamingHttpResponse:
    return download(write_record(fight), file_name(fight.title, ".json"), "application/json")


@for_readers
def copy_post(request: Request, fight: Fight, number: int) -> HttpResponse:
    if not 1 <= number <= fight.last_number:
        raise Http404
    [post] = with_seats(fight, fight.posts.filter(number=number))
    context = {
        "fight": fight,
        "thread": thread_address(request, fight),
        "post": post,
        "sections": clippings.of_post(post),
    }
    return render(request, "exports/copy.html", context)
