"""What becomes of the composer's form: a post, or the form again with the reason why not."""

from uuid import UUID

from django import forms
from django.http import Http404

from accounts.fields import ProseField
from accounts.guests import player_or_404
from accounts.links import new_secret
from characters.liveforms import is_submitted
from fights.core import drafts, posting
from fights.core.access import played_fight
from fights.core.changes import Refused
from fights.core.numbers import whole_number
from fights.models import LONGEST_KEY, LONGEST_POST, Fight, Post
from fights.pages.composer import Composer
from fights.pages.suggestions import following_the_words
from rulesets import engine
from rulesets.errors import Illegal
from runtime.requests import Request


class PostForm(forms.Form):
    text = ProseField(longest=LONGEST_POST, label="Your post", rows=7)
    key = forms.SlugField(max_length=LONGEST_KEY)


def take_form(request: Request, fight_id: int) -> tuple[Composer, Post | None]:
    """The composer to show next, and the post that this form made, now or on an earlier try."""
    player, posted, form = player_or_404(request), dict(request.POST.lists()), PostForm(request.POST)
    refusal: Refused | Illegal | None = None
    if is_submitted(request) and form.is_valid():
        try:
            post, is_new = posting.once(
                fight_id, player, form.cleaned_data["key"], lambda fight: _post(request, fight, form)
            )
        except Fight.DoesNotExist:
            raise Http404 from None
        except (Refused, Illegal) as why:
            refusal = why
        else:
            if is_new:
                return Composer(post.fight, player, Composer(post.fight, player, posted).left_after_posting()), post

    fight, _ = played_fight(request, fight_id)
    composer = Composer(fight, player, posted)
    if not (request.htmx or is_submitted(request)):
        composer = following_the_words(composer)  # a page with JavaScript asks for that apart, as slow work
    if not form.is_valid():
        composer.key = form.cleaned_data.get("key") or new_secret()
        if is_submitted(request):
            composer.text_errors = [str(error) for error in form.errors.get("text", [])]
            composer.error = "" if composer.text_errors else "That did not go through. Post it again."
    elif isinstance(refusal, Illegal):
        composer.is_submission = request.POST.get("do") == "move"
        is_said_in_the_move = composer.is_submission and composer.duty and not composer.prompt.ok
        composer.error = f"Not posted. {'Your move needs another look.' if is_said_in_the_move else refusal.message}"
    elif isinstance(refusal, drafts.Diverged):
        composer.error, composer.other_draft, composer.base = str(refusal), refusal.draft, refusal.draft.revision
    elif refusal:
        composer.error = str(refusal)
    elif is_submitted(request) or whole_number(request.POST.get("desk")) != fight.version:
        return _after_an_earlier_try(request, composer, form.cleaned_data["text"])
    return composer, None


def _post(request: Request, fight: Fight, form: PostForm) -> Post:
    """It runs under the fight's lock, so the form is read against the very fight that it changes."""
    player = player_or_404(request)
    if not fight.admits(player):
        raise Http404
    composer = Composer(fight, player, dict(request.POST.lists()))
    key, text = form.cleaned_data["key"], form.cleaned_data["text"]
    move = composer.move()
    icon = UUID(composer.icon["picture"]) if composer.icon else None
    if composer.sealed and composer.is_submission and not text:
        text, icon = composer.sealed.text, icon or composer.sealed.icon_id
    post = posting.write(fight, player, composer.seat_number, key, text, move, composer.seen, icon)
    tab, left = request.POST.get("tab", "")[: drafts.LONGEST_TAB], composer.left_after_posting()
    drafts.clear_posted(post=post, choices=composer.posted, left=left, tab=tab, base=composer.base)
    return post


def _after_an_earlier_try(request: Request, composer: Composer, text: str) -> tuple[Composer, Post | None]:
    """The form's key may have made a post whose reply never arrived."""
    fight, player = composer.fight, composer.player
    if not (earlier := posting.earlier_try(fight, player, composer.key)):
        return composer, None
    button = "say" if earlier.move is None else "concede" if earlier.move.get("action") == engine.CONCEDE else "move"
    if earlier.text != text:
        since = "What you have written since is still here."
    elif request.POST.get("do", button) != button:
        since = (
            "It had no move, and none was made now." if button == "say" else "Its move stands, and nothing was added."
        )
    else:
        return Composer(fight, player, {}), earlier
    made = "and is sealed" if earlier.is_sealed else f"as post {earlier.number}"
    composer.key, composer.error = new_secret(), f"This went through earlier, {made}. {since}"
    return composer, None
