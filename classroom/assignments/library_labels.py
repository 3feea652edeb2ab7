"""What the library's age bands, topics and seasons are called."""

from django.utils.translation import pgettext_lazy

AGES = {
    "6-8": pgettext_lazy("library", "Ages 6 to 8"),
    "9-11": pgettext_lazy("library", "Ages 9 to 11"),
    "12-14": pgettext_lazy("library", "Ages 12 to 14"),
}
TOPICS = {
    "animals": pgettext_lazy("library", "Animals"),
    "nature": pgettext_lazy("library", "Nature"),
    "weather": pgettext_lazy("library", "Weather"),
    "food": pgettext_lazy("library", "Food"),
    "home": pgettext_lazy("library", "Home"),
    "school": pgettext_lazy("library", "School"),
    "body": pgettext_lazy("library", "The body"),
    "sport": pgettext_lazy("library", "Sport and games"),
    "travel": pgettext_lazy("library", "Travel"),
    "science": pgettext_lazy("library", "Science"),
    "history": pgettext_lazy("library", "History"),
    "stories": pgettext_lazy("library", "Stories"),
    "arts": pgettext_lazy("library", "Art and music"),
    "celebrations": pgettext_lazy("library", "Celebrations"),
    "wordplay": pgettext_lazy("library", "Wordplay"),
}
SEASONS = {
    "spring": pgettext_lazy("library", "Spring"),
    "summer": pgettext_lazy("library", "Summer"),
    "autumn": pgettext_lazy("library", "Autumn"),
    "winter": pgettext_lazy("library", "Winter"),
}
