"""Every page of the site, for the tour: each route in the access table, then the pages that need a special state.

Django's client asks for them, and the browser is handed its replies. So a page can come from a state that was undone.
"""

import json
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction
from django.template.loader import render_to_string
from django.test import Client
from django.test.signals import template_rendered
from django.test.utils import setup_test_environment
from django.utils import timezone
from PIL import Image

from accounts.models import SiteSettings
from characters.models import Portrait
from characters.portraits import as_webp
from fights.community.moderation import hiding, reports, rulebooks, words
from fights.community.moderation.bans import ban
from fights.community.notices.models import Purpose, Webhook
from fights.community.seasons.models import Season
from fights.core import challenges
from fights.core.following import follow_changes
from fights.models import Fight
from fights.pages.sparring import PartnersProseForm
from rulebooks import lookup
from tests import cast
from tests.fights.community.tournaments.cups import Cup
from tests.test_access import FIGHT, TABLE, World

ROLES = ("owner", "opponent", "judge", "spectator", "host", "anonymous")


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Collector:
    def __init__(self):
        setup_test_environment()
        template_rendered.connect(self.note_template)
        self.pages, self.rendered, self.known = {}, set(), set()
        self.world = World()
        self.people = self.world.people

    def note_template(self, template, **_):
        self.rendered.add(template.name)

    def save(self, file):
        self.fill_the_lists()
        self.each_route(TABLE)
        self.live_fight()
        self.each_ruleset()
        self.special_states()
        self.faults()
        Path(file).write_text(json.dumps(self.pages))

    def get(self, role, path, method="get"):
        """Returns the status, and the page if it is one."""
        client = self.people[role].client if self.people[role] else Client()
        self.rendered.clear()
        response = getattr(client, method)(path)
        html = response.getvalue().decode() if response.get("Content-Type", "").startswith("text/html") else ""
        session = client.cookies.get("sessionid")
        page = {"path": path, "session": session and session.value, "html": html}
        return response.status_code, page if "<html" in html else None

    def keep(self, name, page):
        assert page, name
        self.pages[name] = page | {"templates": sorted(filter(None, self.rendered))}
        self.known |= self.rendered

    def visit(self, role, **paths):
        for name, path in paths.items():
            self.keep(name, self.get(role, path)[1])

    def each_route(self, routes, state=""):
        """Each page once, and again for anyone who is shown a part of it that is new."""
        for route in routes:
            for role in (role for role in ROLES if role in TABLE[route]):
                status, page = self.get(role, self.world.path(route))
                if status == 200 and page and (route not in self.pages or self.rendered - self.known):
                    self.keep(f"{route} {state} {role}" if route in self.pages else route, page)

    def fill_the_lists(self):
        owner, opponent = self.people["owner"], self.people["opponent"]
        SiteSettings.change(rules="Be kind.", announcement="The ladder is open.", accent="ffd700")
        Portrait.objects.update(webp=as_webp(Image.new("RGB", (200, 200), "teal")))
        owner.characters.update(portrait=self.world.values["portrait_id"])
        Season.objects.update(name="Winter", starts_on=timezone.localdate(), ranks=[[0, "Page"]])
        fight = cast.begun(owner, opponent, first=0)
        fight.seats.update(is_ranked=True)
        rude = cast.post(fight, 0, cast.ATTACK, "You turnip.")
        cast.play_at_random(fight)
        book = lookup.stored(self.world.values["rulebook"])
        for report in (reports.of_post(rude), reports.of_rulebook(book)):
            reports.file(report, reporter=opponent, reason="other", text="Please look.")
        self.visit("host", reported_rulebook=f"/staff/rulebooks/{book.rulebook_id}/")
        hiding.hide(fight.posts.get(number=2))
        hiding.hide_words(words.in_setup(fight)[0])
        follow_changes()

    def live_fight(self):
        fight = cast.begun(self.people["owner"], self.people["opponent"], first=0)
        cast.post(fight, 0, cast.ATTACK, "She lunges.")
        self.world.values["fight_id"] = fight.pk
        self.each_route([route for route in TABLE if route.startswith(FIGHT)], "live")
        self.keep("bad_roll", self.get("owner", f"{fight.get_absolute_url()}roll/", "post")[1])
        self.visit("owner", story_file=f"{fight.get_absolute_url()}export/fight.html")

    def each_ruleset(self):
        for key in (each.key for each in lookup.shipped()):
            paths = {"rules": f"/rules/{key}/", "builder": f"/fighters/new/{key}/?from=0", "new": f"/challenge/{key}/"}
            self.visit("owner", **{f"{name} {key}": path for name, path in paths.items()})

    def special_states(self):
        owner, draft = self.people["owner"], self.world.path("workshop/<int:draft_id>/")
        self.visit("owner", draft_action=f"{draft}?at=actions.attack", found="/search/?q=move")
        self.visit("anonymous", missing="/fights/0/", used_invitation="/join/used/")
        with undone():
            SiteSettings.change(is_members_only=True, allows_signups=False, welcome="A guild of *duellists*.")
            self.visit("anonymous", members_only="/account/login/", no_signups="/account/signup/")
        with undone():
            for health in ("", "refused"):
                address, trouble = f"http://127.0.0.1/{health}", health and "That Discord thread is locked."
                Webhook.objects.create(
                    name="#arena", address=address, purposes=Purpose.values, health=health, trouble=trouble
                )
            self.visit("host", channels="/staff/discord/")
        with undone():
            mature = challenges.create_challenge(character=cast.fighter(owner), title="Low tide", is_mature=True)
            self.visit("spectator", adults_only=mature.invite_path, mature_cup=(cup := Cup(2, is_mature=True)).path)
            SiteSettings.change(allows_mature=False)
            self.visit("spectator", mature_is_off=cup.path, closed_invite=mature.invite_path)
        with undone():
            self.visit("owner", open_cup=(cup := Cup(3, "round_robin", organiser=owner)).path)
            self.visit("owner", start_cup=f"{cup.path}organise/")
            self.visit("spectator", enter_cup=f"{cup.path}enter/")
            self.visit("owner", round_robin=cup.start().path)
        with undone():
            ban(player=owner)
            self.visit("host", banned=f"/staff/players/{owner.pk}/")
        with undone():
            rulebooks.hide(lookup.stored(key := self.world.values["rulebook"]).rulebook)
            self.visit("anonymous", hidden_rules=f"/rules/{key}/")

    def faults(self):
        """Pages that need a broken server, or a service that the tour does not have."""
        request = Client().post("/start/", {"text": "She lunges."}).wsgi_request
        context = {"why": "Try again in a moment.", "resend": request.POST.lists, "address": "/", "next": "/"}
        context |= {"fight": Fight.objects.last(), "text": "She lunges.", "form": PartnersProseForm()}
        names = ["400", "403_csrf", "409", "413", "429", "500", "503", "rules_unavailable", "sparring/prose"]
        for name in (*names, "accounts/to_discord", "accounts/become_host", "moderation/guests_closed"):
            self.rendered.clear()
            self.keep(name, {"path": "/", "session": None, "html": render_to_string(f"{name}.html", context, request)})
