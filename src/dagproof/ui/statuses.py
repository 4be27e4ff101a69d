"""What the REPL and the lab call each status of a line in a checked proof."""

STATUS_WORDS = {
    "ok": "Right",
    "wrong": "Wrong",
    "unread": "Not understood",
    "inherited": "Rests on an error",
    "ignored": "Claims nothing",
}
