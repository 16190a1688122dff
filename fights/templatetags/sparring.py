from django import template

from fights.practice.sparring.narrator.notices import where_words_go

register = template.Library()
register.simple_tag(where_words_go)
