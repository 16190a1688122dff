from django.urls import include, path

from fights.pages.tournaments import entering, holding, organising, reading

# These are under both a tournament's own address and its link, so they are linked relatively.
for_readers = [
    path("enter/", entering.enter),
    path("report/", reading.report),
    path("share/", reading.share),
]

urlpatterns = [
    path("lobby/tournaments/", reading.tournaments, name="tournaments"),
    path("tournaments/new/", holding.hold, name="hold_tournament"),
    path("tournaments/new/<slug:ruleset>/", holding.hold, name="hold_tournament"),
    path("tournaments/<int:tournament_id>/", reading.bracket, name="tournament"),
    path("tournaments/<int:tournament_id>/", include(for_readers)),
    path("tournaments/<int:tournament_id>/withdraw/", entering.withdraw, name="withdraw"),
    path("tournaments/<int:tournament_id>/organise/", organising.organise, name="organise"),
    path("tournaments/<int:tournament_id>/matches/<int:number>/", organising.correct, name="correct_match"),
    path("bracket/<slug:secret>/", reading.bracket, name="tournament_invite"),
    path("bracket/<slug:secret>/", include(for_readers)),
    path("panel/<slug:secret>/", entering.judge, name="tournament_judge_invite"),
]
