"""What a model holds, and what an edit did to it. Nothing here is a proof."""
