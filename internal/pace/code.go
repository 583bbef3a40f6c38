package pace

// Code is the error code by which programs know an outage of this kind at arXiv.
func (k Kind) Code() string {
	return map[Kind]string{
		Throttled:   "ARXIV_RATE_LIMITED",
		Timeout:     "ARXIV_TIMEOUT",
		Unreachable: "ARXIV_UNREACHABLE",
		BadStatus:   "ARXIV_HTTP_ERROR",
		Banned:      "ARXIV_HTTP_ERROR",
		TooLarge:    "ARXIV_RESPONSE_TOO_LARGE",
	}[k]
}
