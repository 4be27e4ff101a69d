"""Arguments by the moral graph."""
