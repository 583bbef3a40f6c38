package stored

// Round is one question to a reviewer, and its answer.
type Round struct {
	Created        string `json:"created"`
	Route          string `json:"route"`
	Reviewer       string `json:"reviewer"`
	ReviewerFamily string `json:"reviewer_family"`
	Executor       string `json:"executor"` // the model that made the check, or "human"
	ExecutorFamily string `json:"executor_family"`
	Effort         string `json:"effort"`
	Reply          string `json:"reply"` // "" in the round that opens a thread

	Text string `json:"text"` // the answer as it came
	// Error is set, with no answer, for a reply that could not be delivered.
	Error string `json:"error,omitempty"`
	// Assessment is agrees, disagrees or unsure; "" if the answer could not be parsed.
	Assessment string  `json:"assessment"`
	Reasoning  string  `json:"reasoning"`
	Quotes     []Quote `json:"quotes"`
}

// Quote is words that a reviewer credits to a paper.
type Quote struct {
	ID    string `json:"id"`
	Quote string `json:"quote"`
	Found bool   `json:"found"` // in that paper's title or abstract
}
