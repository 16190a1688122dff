"""Django's admin, with these five models and no others. Nothing is discovered, so no library can add its own."""

from accounts.models import Player, SiteSettings
from fights.community.moderation.admin.lists import HiddenPostAdmin, HiddenWordsAdmin, PlayerAdmin, ReportAdmin
from fights.community.moderation.admin.site_settings import SiteSettingsAdmin
from fights.community.moderation.admin.sites import HostSite
from fights.community.moderation.models import HiddenPost, HiddenWords, Report

site = HostSite()
site.register(Report, ReportAdmin)
site.register(HiddenPost, HiddenPostAdmin)
site.register(HiddenWords, HiddenWordsAdmin)
site.register(Player, PlayerAdmin)
site.register(SiteSettings, SiteSettingsAdmin)
