"""Table talk, as the players' pages show it."""

from django.template.loader import render_to_string

from fights.models import Fight

RECENT = 50


def recent_html(fight: Fight) -> str:
    remarks = fight.remarks.filter(number__gt=fight.last_remark - RECENT).select_related("author")
    return render_to_string(
        "talk/remarks.html", {"fight": fight, "remarks": remarks, "cut": fight.last_remark > RECENT}
    )
