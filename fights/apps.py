from django.apps import AppConfig
from django.db.models.signals import post_save


class FightsConfig(AppConfig):
    name = "fights"

    def ready(self) -> None:
        from fights.core.changes import fight_changed
        from fights.core.clock.sweep import SWEEP_SECONDS, sweep
        from fights.core.following import follow_changes
        from fights.live.lobby import tell_of_settings
        from fights.live.rooms import wake_rooms
        from fights.practice.lab import runner
        from fights.practice.sparring import waking
        from runtime import background, workers

        fight_changed.connect(wake_rooms)
        post_save.connect(tell_of_settings, sender="accounts.SiteSettings")
        background.every(SWEEP_SECONDS, sweep)
        background.every(1, follow_changes)
        workers.preloaded.append("rulesets.registry")
        waking.start()
        runner.start()
