"""My climb: a pupil's own path of short ladders, with things to collect on the way."""
