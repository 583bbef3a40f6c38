package standin

import (
	"bytes"
	"compress/gzip"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit"
)

func loadBytes(t *testing.T, content []byte) ([]arxiv.Paper, error) {
	path := filepath.Join(t.TempDir(), "papers")
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestLoad(t *testing.T) {
	t.Parallel()
	text := []byte(`{"id":"2001.90001","version":2,"title":"Moss","authors":["Tor Lund"],"categories":["cs.LG"],` +
		`"published":"2020-01-10","updated":"2020-02-01T09:00:00Z","doi":"10.5555/a 10.5555/b","source":"x"}` + "\n\n")
	var zipped bytes.Buffer
	zip := gzip.NewWriter(&zipped)
	_, _ = zip.Write(text)
	_ = zip.Close()
	want := []arxiv.Paper{{
		ID: arxiv.ID{Base: "2001.90001", Version: 2}, Title: "Moss", Authors: []string{"Tor Lund"},
		Categories: []string{"cs.LG"}, PrimaryCategory: "cs.LG", DOIs: []string{"10.5555/a", "10.5555/b"},
		Published: at("2020-01-10 00:00:00"), Updated: at("2020-02-01 09:00:00"),
	}}
	for _, content := range [][]byte{text, zipped.Bytes()} {
		if got, err := loadBytes(t, content); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
	if _, err := loadBytes(t, zipped.Bytes()[:zipped.Len()-4]); err == nil {
		t.Error("a cut file loaded")
	}
}

func TestLoadNamesTheBadLine(t *testing.T) {
	t.Parallel()
	good := strings.Repeat(`{"id":"2001.90001","title":"Moss"}`+"\n", 2500)
	for _, line := range []string{`{`, `{"id":"moss"}`, `{"id":"2001.90002","updated":"May"}`} {
		if _, err := loadBytes(t, []byte(good+line)); err == nil || !strings.Contains(err.Error(), "line 2501:") {
			t.Errorf("%s gave %v", line, err)
		}
	}
}

func BenchmarkNew(b *testing.B) {
	papers := numbered(100)
	for b.Loop() {
		New(papers)
	}
}

func BenchmarkRealRecords(b *testing.B) {
	papers, err := Load(testkit.Data(b, "papers.jsonl.gz"))
	if err != nil {
		b.Fatal(err)
	}
	var s *Server
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			s = New(papers)
			s.BuildIndex()
		}
	})
	for name, query := range map[string]string{
		"words":    "how do large language models learn from human feedback when training data is noisy",
		"phrase":   `abs:"large language models" AND cat:cs.*`,
		"wildcard": "transform* AND au:wang",
	} {
		b.Run(name, func(b *testing.B) {
			if s == nil {
				s = New(papers)
				s.BuildIndex()
			}
			for b.Loop() {
				if ask(b, s, "search_query="+url.QueryEscape(query)).Total < 10 {
					b.Fatal("too few hits")
				}
			}
		})
	}
}
