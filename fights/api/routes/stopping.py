from ninja import Router

from fights.api import replies
from fights.api.errors import blaming
from fights.api.finding import own_fight
from fights.api.replies import or_errors
from fights.api.routes.fights import get_fight
from fights.api.tokens import Call
from fights.core.rulings.stopping import stop

router = Router(tags=["Rulings and the clock"])


@router.post("/fights/{int:id}/stop", response=or_errors({200: replies.Fight}))
def stop_fight(request: Call, id: int) -> replies.Fight:
    """Ends it at once with no winner, and needs nobody's agreement. A fight that has ended stays as it ended."""
    with blaming("id"):
        stop(fight_id=own_fight(request.auth, id).pk, player=request.auth)
    return get_fight(request, id)
