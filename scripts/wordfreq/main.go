// Wordfreq writes the table of words that package rank embeds.
//
//	gzip -dc papers.jsonl.gz | go run ./scripts/wordfreq > internal/rank/frequencies.txt
//
// A line has a stem, and the number of papers in 10,000 whose title or abstract has it.
// A common stem is followed by those that share its sentences most beyond chance.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	leastListed  = 10 // in 10,000
	leastRelated = 50
	mostRelated  = 30
)

func main() {
	having := map[string]int{}
	together := map[string]map[string]float64{} // counts sentences
	papers, sentences := 0, 0.0
	for records := json.NewDecoder(os.Stdin); records.More(); papers++ {
		var p struct{ Title, Abstract string }
		if err := records.Decode(&p); err != nil {
			log.Fatal(err)
		}
		stems := map[string]bool{}
		for _, word := range words.Split(tex.ToUnicode(p.Title + " " + p.Abstract)) {
			stems[words.Stem(word)] = true
		}
		for stem := range stems {
			having[stem]++
		}
		for _, sentence := range words.Sentences(p.Abstract) {
			sentences++
			stems := words.Stems(sentence)
			for a := range stems {
				if together[a] == nil {
					together[a] = map[string]float64{}
				}
				for b := range stems {
					together[a][b]++
				}
			}
		}
	}
	share := func(stem string) int { return having[stem] * 10_000 / papers }
	for _, a := range slices.Sorted(maps.Keys(having)) {
		if share(a) < leastListed {
			continue
		}
		phi := map[string]float64{} // the correlation of two stems over sentences
		for b, both := range together[a] {
			if product := together[a][a] * together[b][b]; a != b && share(a) >= leastRelated && share(b) >= leastListed {
				phi[b] = (both - product/sentences) / math.Sqrt(product)
			}
		}
		related := slices.SortedFunc(maps.Keys(phi), func(b, c string) int { return cmp.Or(cmp.Compare(phi[c], phi[b]), cmp.Compare(b, c)) })
		fmt.Println(strings.TrimSpace(fmt.Sprint(a, " ", share(a), " ", strings.Join(related[:min(len(related), mostRelated)], " "))))
	}
}
