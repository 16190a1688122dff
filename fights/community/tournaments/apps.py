from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "fights.community.tournaments"
    label = "tournaments"

    def ready(self) -> None:
        from fights.community.notices.announcing.outbox import writers
        from fights.community.notices.models import Purpose
        from fights.community.tournaments import absences, announcing, results, running
        from fights.core.following import followers
        from runtime.background import every

        followers.append(results.FOLLOWER)
        writers[Purpose.ROUNDS] = announcing.write
        every(absences.SWEEP_SECONDS, absences.sweep)
        every(60 * 60, running.advance_all)
