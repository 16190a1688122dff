from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "fights.community.tournaments"
    label = "tournaments"

    def ready(self) -> None:
        from fights.community.tournaments import absences, results, running
        from fights.core.following import followers
        from runtime.background import every

        followers.append(results.FOLLOWER)
        every(absences.SWEEP_SECONDS, absences.sweep)
        every(60 * 60, running.advance_all)
