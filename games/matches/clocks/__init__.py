"""Time in a match. `calendar` and `schedule` do the arithmetic; the rest applies it to seats, under a match's lock."""
