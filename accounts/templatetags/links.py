from typing import Any

from django import template

from accounts.links import public_link, works_only_here
from accounts.returning import this_page

register = template.Library()
register.filter(this_page)


@register.inclusion_tag("accounts/link_box.html", takes_context=True)
def link_box(context: template.RequestContext, path: str, label: str) -> dict[str, Any]:
    """A link to copy, with a warning if nobody else could open it."""
    link = public_link(context.request, path)
    return {"link": link, "label": label, "only_here": works_only_here(link)}


@register.simple_tag(takes_context=True)
def absolute(context: template.RequestContext, path: str) -> str:
    return public_link(context.request, path)
