"""Who can reach what. Every route and socket must have a row here, and is visited as each kind of person.

A row holds for an open site. Its column for a site that is for members only is the same without "anonymous", unless
the route is named in `OPEN_TO_STRANGERS`.
"""

import re
from copy import deepcopy
from datetime import timedelta
from http.cookies import SimpleCookie

import pytest
from asgiref.sync import sync_to_async
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.utils import timezone

from accounts.models import SiteSettings
from characters.models import Portrait
from fights.api.tokens import issue_token
from fights.community.notices.models import Channel, Destination
from fights.community.seasons.models import Season
from fights.core import challenges, talk
from fights.core.following import follow_changes
from fights.core.judges import join_as_judge
from fights.live import routing
from fights.models import SealedPost
from fights.practice.lab.studies import start_study
from rulebooks.publishing import publish
from rulesets.rulebook import starter_text
from tests import cast
from tests.fights.community.privacy.conftest import downloaded
from tests.fights.community.tournaments.cups import Cup
from tests.fights.live.test_rooms import connect

GUESTS = {"owner", "opponent", "referee", "judge", "spectator", "outsider"}
HOST = {"host"}
STAFF = HOST | {"moderator"}
LOGGED_IN = GUESTS | STAFF
ANYONE = LOGGED_IN | {"anonymous"}
IN_CHARGE = {"owner", "opponent", "referee"}
AT_THE_TABLE = IN_CHARGE | {"judge"}
OWNER = {"owner"}
NOBODY = set()
IN_PATTERNS = {"colour": "1f5c9e", "app_label": "accounts"}
SEALED_WORDS = "A wink and a sidestep"

FIGHT, WATCH = "fights/<int:fight_id>/", "watch/<slug:secret>/"
READING = ["", "export/", "export/record.json", "export/story.<str:extension>", "export/fight.<str:extension>"]
READING += ["export/saga.epub", "posts/<int:number>/react/", "chat/", "chat/<int:number>/", "chat/<int:number>/report/"]
READING += ["posts/<int:number>/copy/", "posts/<int:number>/report/", "report/", "recap/", "news.json"]
PLAYING = ["accept/", "call-off/", "clock/", "draft/", "posts/<int:number>/edit/", "rematch/", "roll/", "ruling/"]
PLAYING += [
    "asked-roll/",
    "share/",
    "talk/",
    "talk/<int:number>/report/",
    "vote/",
    "cue/",
    "odds/",
    "stop/",
    "chapters/",
    "continue/",
    "mirror/",
]
NOT_FOR_JUDGES = ["accept/", "call-off/", "chapters/", "clock/", "continue/", "rematch/", "roll/", "ruling/", "share/"]
NOT_FOR_JUDGES += ["asked-roll/", "stop/", "vote/", "awards/", "rename/"]
API_FIGHT = ["", "/call-off", "/clock", "/odds", "/posts", "/prompt", "/record", "/rolls", "/rulings"]
API_FIGHT += ["/rulings/prompt", "/rulings/<int:proposal>", "/listing", "/stop", "/accept"]
TOURNAMENT, READING_A_BRACKET = "tournaments/<int:tournament_id>/", ["", "enter/", "report/", "share/"]
API_TOURNAMENT = ["", "/entries", "/start", "/withdraw"]

CASES = ["moderation/report", "moderation/hiddenpost", "moderation/hiddenwords", "accounts/player"]
HOSTING = [*CASES, "accounts/sitesettings"]
ADMIN_PAGES = ["", "<path:object_id>/", "<path:object_id>/history/"]
STAFF_LISTS = ["reports", "hidden-posts", "hidden-words", "players", "rulebooks"]
LOOK = [r"^site/accent-(?P<colour>[0-9a-f]{6})\.css$", "site/icon-<slug:icon>.png"]
DRAFTING = ["", "text/", "rulebook.toml", "odds/", "preview/", "lab/", "try/", "publish/", "remove/"]


def rows(allowed, *routes):
    return dict.fromkeys(routes, allowed)


TABLE = {
    **rows(ANYONE, "", "start/", "healthz", "manifest.webmanifest", "service-worker.js"),
    **rows(ANYONE, "rules/", "rules/<slug:ruleset>/", "challenge/", "challenge/<slug:ruleset>/"),
    **rows(ANYONE, "spar/", "spar/<slug:ruleset>/", "spar-now/", "lab/", "lab/<slug:ruleset>/"),
    **rows(OWNER, "lab/<slug:ruleset>/<int:study_id>/", "lab/<slug:ruleset>/<int:study_id>/stop/"),
    **rows(ANYONE, "fighters/new/<slug:ruleset>/"),
    **rows(ANYONE, "rulebooks/", "rules/<slug:ruleset>/rulebook.toml"),
    **rows(ANYONE, "rules/<slug:rulebook>/changes/", "rules/<slug:rulebook>/report/"),
    **rows(ANYONE, "workshop/", "workshop/copy/", "workshop/copy/<slug:ruleset>/"),
    **rows(OWNER, *(f"workshop/<int:draft_id>/{route}" for route in DRAFTING)),
    # A link's secret is its key. Another test tries each with a wrong one.
    **rows(ANYONE, "invite/<slug:secret>/", "invite/<slug:secret>/build/", "referee/<slug:secret>/"),
    **rows(ANYONE, "resume/<slug:secret>/", "unsubscribe/<slug:secret>/", "portraits/<uuid:portrait_id>.webp"),
    **rows(ANYONE, *(WATCH + route for route in READING)),
    **rows(AT_THE_TABLE, *(FIGHT + route for route in [*READING, *PLAYING, "step-down/"])),
    **rows(IN_CHARGE, *(FIGHT + route for route in NOT_FOR_JUDGES)),
    **rows(ANYONE - {"owner"}, "judge/<slug:secret>/"),
    **rows(OWNER, *(f"fighters/<int:character_id>/{route}" for route in ("", "copy/", "download/", "retire/"))),
    **rows(OWNER, *(f"fighters/<int:character_id>/{route}" for route in ("biography/", "sheets/", "faces/"))),
    **rows(OWNER, "fighters/<int:character_id>/faces/<uuid:portrait_id>/"),
    **rows(AT_THE_TABLE, "fighters/<int:character_id>/report/"),
    **rows(AT_THE_TABLE, FIGHT + "archive/"),
    **rows(LOGGED_IN, "archive/"),
    # These open to anyone once there is a public fight, which the profiles' own tests cover.
    **rows(AT_THE_TABLE, "players/<int:pk>/", "fighters/<int:character_id>/record/"),
    **rows(LOGGED_IN, "fighters/", "preview/", "account/", "members/"),
    **rows(GUESTS, "account/resume-link/"),
    **rows(
        LOGGED_IN, *(f"notices/{route}" for route in ("", "read/", "count/", "settings/", "push/", "switch/", "test/"))
    ),
    **rows(LOGGED_IN, "notices/subscription/"),
    **rows(LOGGED_IN, "account/tokens/", "account/tokens/<int:token_id>/revoke/"),
    **rows(ANYONE, *(f"api/v1/{route}" for route in ("docs", "docs/<str:name>", "openapi.json", "guests"))),
    **rows(ANYONE, "api/v1/rulesets", "api/v1/rulesets/<slug:key>"),
    # No cookie opens these. The API's own tests visit them with tokens.
    **rows(NOBODY, *(f"api/v1/{route}" for route in ("", "characters", "fights", "invites/<slug:invite>", "preview"))),
    **rows(NOBODY, *(f"api/v1/fights/<int:id>{route}" for route in API_FIGHT), "^api/v1(?:/|$)"),
    **rows(
        NOBODY,
        "api/v1/rulebooks",
        "api/v1/judge-invites/<slug:invite>",
        "api/v1/challenges",
        "api/v1/challenges/<int:id>/decline",
    ),
    **rows(ANYONE, "lobby/", "lobby/watch/", "mature/", "mature/pass/"),
    **rows(ANYONE, "search/"),  # what it finds for each of them is in its own tests
    **rows(NOBODY, "api/v1/search"),
    **rows(ANYONE, f"{WATCH}follow/"),
    **rows(IN_CHARGE, f"{FIGHT}chat/controls/"),
    **rows(LOGGED_IN, "following/"),
    **rows(AT_THE_TABLE, "fighters/<int:character_id>/follow/"),  # as the fighter's page is
    **rows({"spectator"}, "following/<int:followed_id>/"),
    **rows(LOGGED_IN, "blocks/", "blocks/<int:pk>/lift/"),
    **rows(AT_THE_TABLE, "blocks/<int:pk>/"),
    **rows({"opponent"}, "challenges/<int:challenge_id>/", "challenges/<int:challenge_id>/decline/"),
    **rows(ANYONE, "invite/<slug:secret>/report/", "site-rules/"),
    **rows(LOGGED_IN, "account/data/", "account/data/download/", "account/delete/"),
    **rows(NOBODY, f"{FIGHT}partner/"),  # but for a sparring fight's player, as the narrator's tests show
    # Until the host sets Discord up, as its own tests do.
    **rows(NOBODY, *(f"account/discord/{route}" for route in ("", "callback/", "disconnect/"))),
    **rows(ANYONE, "join/<slug:secret>/", "site/announcement/dismiss/", *LOOK),
    **rows(STAFF, "staff/", "staff/log/"),
    **rows(STAFF, *(f"staff/{cases}/{case}" for cases in STAFF_LISTS for case in ("", "<int:case_id>/"))),
    **rows(HOST, *(f"staff/{page}/" for page in ("look", "announcement", "rules", "access", "invitations", "discord"))),
    **rows(STAFF, "admin/", "admin/jsi18n/", "admin/^(?P<app_label>moderation|accounts)/$"),
    **rows(STAFF, *(f"admin/{model}/{page}" for model in HOSTING for page in ADMIN_PAGES)),
    **rows(STAFF, *(f"admin/{model}/<path:object_id>/change/" for model in CASES)),
    **rows(HOST, "admin/accounts/sitesettings/<path:object_id>/change/"),
    **rows(NOBODY, *(f"admin/{model}/{page}" for model in HOSTING for page in ("add/", "<path:object_id>/delete/"))),
    **rows(HOST, "staff/tournaments/", "staff/rulesets/", "staff/seasons/new/"),
    **rows(HOST, *(f"staff/seasons/<int:season_id>/{route}" for route in ("", "void/"))),
    **rows(ANYONE, "lobby/seasons/", "seasons/<int:season_id>/"),
    # This one is private. The owner organises it, and the opponent and the referee are its entrants.
    **rows(AT_THE_TABLE, *(TOURNAMENT + route for route in [*READING_A_BRACKET, "withdraw/"])),
    **rows(OWNER, f"{TOURNAMENT}organise/", f"{TOURNAMENT}matches/<int:number>/"),
    **rows(ANYONE, *(f"bracket/<slug:secret>/{route}" for route in READING_A_BRACKET), "panel/<slug:secret>/"),
    **rows(ANYONE, "lobby/tournaments/", "tournaments/new/", "tournaments/new/<slug:ruleset>/"),
    **rows(NOBODY, "api/v1/tournaments", *(f"api/v1/tournaments/<int:id>{route}" for route in API_TOURNAMENT)),
    # allauth's
    **rows(ANYONE, *(f"account/{route}/" for route in ("login", "logout", "signup", "inactive", "confirm-email"))),
    **rows(ANYONE, *(f"account/password/reset/{route}" for route in ("", "done/", "key/done/"))),
    **rows(ANYONE, r"account/^confirm-email/(?P<key>[-:\w]+)/$", "account/login/code/confirm/"),
    **rows(ANYONE, "account/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$"),
    **rows(LOGGED_IN, *(f"account/{route}/" for route in ("email", "password/change", "password/set"))),
    **rows(LOGGED_IN, *(f"account/reauthenticate/{route}" for route in ("", "code/", "code/confirm/"))),
}
SOCKETS = {f"{FIGHT}socket": AT_THE_TABLE, f"{WATCH}socket": ANYONE, "": NOBODY}
SOCKETS |= rows(ANYONE, f"{WATCH}adult/socket", "lobby/socket", "tournaments/<uuid:topic>/socket")

# On a site for members only.
OPEN_TO_STRANGERS = {
    *("healthz", "manifest.webmanifest", "service-worker.js", *LOOK),
    *(f"{route}/<slug:secret>/" for route in ("join", "resume", "unsubscribe")),
    *(f"account/{route}/" for route in ("login", "signup", "inactive", "confirm-email")),
    *(f"account/password/reset/{route}" for route in ("", "done/", "key/done/")),
    r"account/^confirm-email/(?P<key>[-:\w]+)/$",
    "account/^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
}
FOR_SPECTATORS = (WATCH, "portraits/", "mature/pass/")  # too, if the host allows them


def members_only_column(table, allows_spectators):
    def is_open(route):
        return route in OPEN_TO_STRANGERS or (allows_spectators and route.startswith(FOR_SPECTATORS))

    return {route: allowed if is_open(route) else allowed - {"anonymous"} for route, allowed in table.items()}


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


class World:
    """A finished, refereed, judged, shared fight, and a challenge that still waits for its opponent and its referee."""

    def __init__(self):
        self.client = Client()  # one for every visit, since a new one loads the middleware again
        self.people = {role: cast.guest(role) for role in GUESTS} | {"anonymous": None}
        self.people |= {"host": cast.host(), "moderator": cast.moderator()}
        owner, opponent, referee = (self.people[role] for role in ("owner", "opponent", "referee"))
        character = cast.fighter(owner, "judged")
        fight, waiting = (challenges.create_challenge(character=character, title="T", referee_name="R") for _ in "12")
        challenges.join(fight_id=fight.pk, character=cast.fighter(opponent, "judged"))
        challenges.join_as_referee(fight_id=fight.pk, player=referee)
        join_as_judge(fight_id=fight.pk, player=self.people["judge"])
        cast.post(fight, 0, {"action": "concede"}, "Private words.")
        talk.say(fight_id=fight.pk, player=owner, key="k", text="Hello.")
        fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
        self.people["spectator"].client.post(f"{fight.watch_path}follow/", {"follow": ""})
        self.people["spectator"].client.post(f"{fight.watch_path}chat/", {"key": "k", "text": "Bravo."})
        self.secrets = {
            "watch": fight.watch_secret,
            "invite": waiting.invite_secret,
            "referee": waiting.referee_secret,
            "judge": waiting.judge_secret,
            "resume": cast.guest("Someone else").resume_secret,
            "unsubscribe": Destination.objects.create(player=owner, channel=Channel.EMAIL).unsubscribe_secret,
        }
        tomorrow = timezone.now() + timedelta(days=1)
        self.secrets["join"] = self.people["host"].invitations.create(most_uses=1, expires_at=tomorrow).secret
        self.values = {"fight_id": fight.pk, "character_id": character.pk, "number": 1, "ruleset": "d20"}
        study = start_study(
            owner=owner, fighters=[cast.fighter(owner)] * 2, options={}, level="easy", fights_each=2, first_only=False
        )
        self.values |= {"study_id": study.pk, "extension": "md", "portrait_id": Portrait.objects.create(webp=b"").pk}
        self.values |= {"id": fight.pk, "invite": waiting.invite_secret, "key": "d20", "name": "swagger-ui.css"}
        self.values |= {"proposal": 1, "token_id": 1, "object_id": 1, "case_id": 1, "icon": "small"}
        self.values["followed_id"] = fight.pk
        book = publish(author=owner, text=starter_text("first-to-three"))
        self.values |= {"rulebook": book.key, "draft_id": book.draft.pk}
        by_name = challenges.create_challenge(character=character, title="T", challenged=opponent)
        self.values |= {"challenge_id": by_name.pk, "pk": owner.pk}
        cup = Cup([opponent, referee], ruleset="judged", organiser=owner, audience="private")
        cup.row.panellists.create(player=self.people["judge"])
        self.values |= {"tournament_id": cup.start().pk, "topic": cup.row.topic}
        self.values["season_id"] = Season.objects.create(ruleset="d20", starts_on=tomorrow, ends_on=tomorrow).pk
        self.secrets |= {"bracket": cup.row.secret, "panel": cup.row.judge_secret}

    def path(self, route, secret=None):
        values = self.values | {"secret": secret or self.secrets.get(route.partition("/")[0])}
        path = re.sub(r"\(\?P<(\w+)>.*?\)", lambda group: IN_PATTERNS.get(group[1], "0"), route)
        path = re.sub(r"[\^$\\]", "", path)
        return "/" + re.sub(r"<\w+:(\w+)>", lambda parameter: str(values[parameter[1]]), path)

    def lets_in(self, role, path):
        """Tries both methods, undoing each, so that no visit changes what the next one finds."""
        verdicts = set()
        for method in ("get", "post"):
            self.client.cookies = deepcopy(self.people[role].client.cookies) if self.people[role] else SimpleCookie()
            with transaction.atomic():
                response = getattr(self.client, method)(path)
                transaction.set_rollback(True)
            assert response.status_code < 500
            if response.status_code != 405:
                sent_to = response.get("Location", "")
                # allauth turns a 404 at /account/ into its login page.
                asked_who = role == "anonymous" and ("next=" in sent_to or (path == "/account/" and bool(sent_to)))
                refusals = (403, 404) if path.startswith("/admin/") else (401, 404)
                verdicts.add(response.status_code not in refusals and not asked_who)
        return any(verdicts)


def test_every_route_and_socket_has_a_row():
    assert set(routes(get_resolver().url_patterns)) == set(TABLE)
    assert set(routes(routing.routes)) == set(SOCKETS)


def test_each_route_lets_in_just_those_in_its_row(db):
    world = World()
    found = {route: {role for role in ANYONE if world.lets_in(role, world.path(route))} for route in TABLE}
    assert found == TABLE


@pytest.mark.parametrize(("allows_spectators", "roles"), [(False, {"anonymous", "owner"}), (True, {"anonymous"})])
def test_and_so_does_its_column_for_members_only(db, allows_spectators, roles):
    world = World()
    SiteSettings.change(is_members_only=True, allows_spectators=allows_spectators)
    found = {route: {role for role in roles if world.lets_in(role, world.path(route))} for route in TABLE}
    assert found == {route: row & roles for route, row in members_only_column(TABLE, allows_spectators).items()}


def test_a_private_fight_and_a_wrong_secret_are_both_simply_not_there(db):
    world = World()
    private = (FIGHT, TOURNAMENT)
    closed = [world.path(route, "0" * 32) for route in TABLE if route.startswith(private) or ":secret>" in route]
    for client in (world.people["outsider"].client, Client()):
        for path in closed:
            assert {client.get(path).status_code, client.post(path).status_code} - {405} == {404}, path


def sealed_move(world):
    fight = cast.begun(world.people["owner"], world.people["opponent"], ruleset="secret-moves")
    cast.post(fight, 0, {"action": "feint"}, SEALED_WORDS)
    return fight, "owner", ['"action": "feint"', "chooses Feint", ": Feint"]


def sealed_marks(world):
    fight = cast.begun(world.people["owner"], world.people["opponent"], ruleset="judged", rounds=1, judges=2)
    join_as_judge(fight_id=fight.pk, player=world.people["judge"])
    cast.post(fight, 0, {}), cast.post(fight, 1, {})
    cast.mark(fight, world.people["judge"], 7, 3, text=SEALED_WORDS)
    return fight, "judge", ['"tactics": 7', "Tactics 7", 'tactics" value="7"']


@pytest.mark.parametrize("sealing", [sealed_move, sealed_marks])
def test_no_route_shows_a_sealed_post_to_anyone_but_its_writer(db, sealing):
    world = World()
    fight, writer, tells = sealing(world)
    fight = challenges.set_watch_link(fight_id=fight.pk, shared=True)
    follow_changes()
    world.values |= {"fight_id": fight.pk, "id": fight.pk}
    world.secrets["watch"] = fight.watch_secret
    about_it = [route for route in TABLE if route.startswith((FIGHT, WATCH, "api/v1/fights", "notices/", "players/"))]
    shown = set()
    for role in ("owner", "opponent", "judge"):
        player = world.people[role]
        token = {"Authorization": f"Bearer {issue_token(player=player, name='A test')}"}
        for route in ["", *about_it]:
            response = player.client.get(world.path(route), headers=token)
            page = " ".join(response.getvalue().decode(errors="replace").split())
            if any(tell in page for tell in [SEALED_WORDS, *tells]):
                shown.add((role, route))
        if SEALED_WORDS in str(downloaded(player)):
            shown.add((role, "download"))
    assert shown == {(writer, FIGHT), (writer, "api/v1/fights/<int:id>"), (writer, "download")}
    # Sockets, mirrors, notices and the sparring partner read only the other tables.
    holding = {model for model in apps.get_models() if SEALED_WORDS in str(list(model.objects.values()))}
    assert holding == {SealedPost}
    assert SEALED_WORDS not in str(cast.news(cast.fresh(fight), 0))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("is_members_only", "allows_spectators"), [(False, False), (True, False), (True, True)])
async def test_each_socket_lets_in_just_those_in_its_row(is_members_only, allows_spectators):
    world = await sync_to_async(World)()
    await SiteSettings.objects.acreate(is_members_only=is_members_only, allows_spectators=allows_spectators)
    found = {route: set() for route in SOCKETS}
    for route in SOCKETS:
        for role, player in world.people.items():
            if socket := await connect(world.path(route).removesuffix("socket"), player):
                found[route].add(role)
                await socket.disconnect()
    assert found == (members_only_column(SOCKETS, allows_spectators) if is_members_only else SOCKETS)
