from django.conf import settings
from django.db import models

from characters.models import Portrait
from fights.models.fights import Fight
from fights.models.posts import Post


class SealedPost(models.Model):
    """A secret move or a judge's marks, waiting outside the log. Nobody but its writer may be shown any of it."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="sealed_posts", db_index=False)
    number = models.PositiveSmallIntegerField(help_text="Its seat's, or its judge's.")
    by_judge = models.BooleanField()
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="sealed_posts")
    keys = models.JSONField(default=list, help_text="Those of the submissions that it replaced, and then its own.")
    text = models.TextField(blank=True)
    icon = models.ForeignKey(Portrait, models.SET_NULL, null=True, related_name="+")
    text_by_model = models.BooleanField(default=False)
    move = models.JSONField()
    sealed_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ("number",)
        constraints = (models.UniqueConstraint(fields=("fight", "number"), name="one_sealed_post_each"),)

    def __str__(self) -> str:
        return f"Sealed post {self.pk}"

    def as_post(self) -> Post:
        """It has no number until it is appended."""
        fight = self.fight
        post = Post(fight=fight, author_id=self.author_id, key=self.keys[-1], text=self.text, move=self.move)
        post.seat, post.judge = (None, self.number) if self.by_judge else (fight.cast[self.number], None)
        post.standing, post.moves, post.created_at = fight.standing, fight.moves, self.sealed_at
        post.icon_id = self.icon_id
        post.text_by_model = self.text_by_model
        return post
