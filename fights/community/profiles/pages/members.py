"""The list of members, which any of them can stay out of."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guests import player_or_404
from accounts.names import plain
from fights.community.profiles import visibility

A_PAGE = 50


@login_required
def members(request: HttpRequest) -> HttpResponse:
    reader = player_or_404(request)
    if request.POST.get("list") in ("join", "leave"):
        reader.in_member_list = request.POST["list"] == "join"
        reader.save(update_fields=["in_member_list"])
        messages.success(request, f"You are {'in' if reader.in_member_list else 'out of'} the list.")
        return redirect("members")
    wanted = plain(request.GET.get("q", "").replace("\0", ""))
    listed = visibility.listed_members(reader).filter(plain_name__contains=wanted)
    page = Paginator(listed.order_by("plain_name", "pk"), A_PAGE).get_page(request.GET.get("page"))
    have_pages = visibility.seen_fighting(list(page), reader)
    return render(request, "profiles/members.html", {"page": page, "have_pages": have_pages})
