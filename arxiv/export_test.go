package arxiv

var ParseFeed = parseFeed
