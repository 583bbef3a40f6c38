package arxiv_test

import (
	"context"
	"fmt"
	"net/http/httptest"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

func ExampleParseID() {
	id, _ := arxiv.ParseID("https://arxiv.org/pdf/1706.03762v7.pdf")
	fmt.Println(id.Base, id.Version, id.DOI())
	_, err := arxiv.ParseID("2413.00001")
	fmt.Println(err)
	// Output:
	// 1706.03762 7 10.48550/arXiv.1706.03762
	// "2413.00001" is not an arXiv id: there is no month 13
}

func ExampleParseDate() {
	first, last, _ := arxiv.ParseDate("2024-02", time.Now())
	fmt.Println(first.Format(time.DateTime), "to", last.Format(time.DateTime))
	// Output: 2024-02-01 00:00:00 to 2024-02-29 23:59:59
}

func ExampleQuery_Plan() {
	plan, _ := arxiv.Query{Text: "dropout hurts calibration", Categories: []string{"cs.lg"}}.Plan()
	for _, step := range plan.Steps {
		fmt.Println(step.Strategy, step.Expr)
	}
	// Output:
	// phrase (all:"dropout hurts calibration" AND cat:cs.LG)
	// terms ((all:dropout AND (all:hurts AND all:calibration)) AND cat:cs.LG)
	// keywords ((all:dropout AND all:calibration) AND cat:cs.LG)
}

func ExampleClient_Search() {
	// A local server plays arXiv here. The zero Options talk to the real one.
	server := httptest.NewServer(standin.New(library()))
	defer server.Close()
	client := arxiv.NewClient(arxiv.Options{APIURL: server.URL + "/api/query", Contact: "me@example.org"})

	result, err := client.Search(context.Background(), arxiv.Query{Text: "quantum", Authors: []string{"John Smith"}})
	if err != nil {
		fmt.Println(err)
	}
	for _, p := range result.Papers {
		fmt.Println(p.ID, p.Title, p.Standing())
	}
	// Output: 2401.00001v1 Quantum computing with kettles preprint
}

func ExampleSegments() {
	fmt.Printf("%q\n", arxiv.Segments("We bound $a + b$. The bound is tight.", 25))
	// Output: ["We bound $a + b$. " "The bound is tight."]
}
