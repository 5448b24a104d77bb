def words_on(page):
    """A PDF page's text. matplotlib 3.9 names its spaces as no-break ones."""
    return " ".join(page.extract_text().split())
