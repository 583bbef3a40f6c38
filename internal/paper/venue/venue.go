// Package venue knows the names of well-known conferences and journals.
package venue

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// venueNames gives each venue's short name, then other ways to write it in
// lower case. A longer name comes before one that it contains.
var venueNames = [][]string{
	{"NeurIPS", "nips", "neural information processing systems", "advances in neural information processing", "neural inf process", "neural inform process"},
	{"ICML", "international conference on machine learning", "int conf mach learn"},
	{"ICLR", "learning representations", "conf learn represent"},
	{"NAACL", "north american chapter", "nations of the americas chapter"},
	{"EACL", "european chapter"},
	{"AACL", "asia pacific chapter"},
	{"TACL", "transactions of the association for computational linguistics", "trans assoc comput linguistics", "transactions of the acl"},
	{"EMNLP", "empirical methods in natural language"},
	{"COLING", "international conference on computational linguistics"},
	{"ACL", "meeting of the association for computational linguistics"},
	{"COLM", "conference on language modeling"},
	{"LREC", "language resources and evaluation conference"},
	{"CVPR", "computer vision and pattern recognition", "comput vis pattern recog", "comput vis pattern recognit"},
	{"ICCV", "international conference on computer vision", "int conf comput vis"},
	{"ECCV", "european conference on computer vision", "eur conf comput vis"},
	{"WACV", "winter conference on applications"},
	{"BMVC", "british machine vision"},
	{"MICCAI", "medical image computing"},
	{"IJCAI", "joint conference on artificial intelligence", "joint conferences on artificial intelligence"},
	{"AISTATS", "artificial intelligence and statistics"},
	{"UAI", "uncertainty in artificial intelligence"},
	{"COLT", "conference on learning theory", "computational learning theory"},
	{"KDD", "sigkdd", "knowledge discovery and data mining", "knowledge discovery data mining"},
	{"WWW", "the web conference", "world wide web conference", "thewebconf", "conference on world wide web", "acm web conference"},
	{"ICRA", "conference on robotics and automation"},
	{"IROS", "intelligent robots and systems"},
	{"CoRL", "conference on robot learning"},
	{"ICASSP", "acoustics speech and signal processing"},
	{"JMLR", "journal of machine learning research", "j mach learn res"},
	{"TMLR", "transactions on machine learning research", "trans mach learn res"},
	{"TPAMI", "pattern analysis and machine intelligence", "pattern anal mach intell"},
	{"IJCV", "international journal of computer vision", "int j comput vis"},
	{"OSDI", "operating systems design and implementation"},
	{"SOSP", "operating systems principles"},
	{"STOC", "symposium on theory of computing"},
	{"FOCS", "foundations of computer science"},
	{"ICSE", "international conference on software engineering"},
	{"Interspeech", "interspeech", "speech communication association"},
	{"JAIR", "journal of artificial intelligence research", "j artif intell res"},
	{"ECML", "pkdd", "european conference on machine learning", "knowledge discovery in databases"},
	{"ACMMM", "acm multimedia", "acm mm", "acm international conference on multimedia"},
	{"AAAI", "national conference on artificial intelligence", "advancement of artificial intelligence"},
	{"SIGIR", "research and development in information retrieval"},
	{"WSDM", "web search and data mining"},
	{"CIKM", "information and knowledge management", "information knowledge management"},
	{"SIGMOD", "conference on management of data"},
	{"MLSys", "sysml", "machine learning and systems"},
	{"NSDI", "networked systems design"},
	{"ASPLOS", "architectural support for programming"},
	{"SODA", "symposium on discrete algorithms"},
	{"AAMAS", "autonomous agents and multiagent systems"},
	{"CoNLL", "computational natural language learning"},
	{"VLDB"},
	{"SIGGRAPH"},
}

// All returns the short names of the well-known venues that text mentions.
func All(text string) []string {
	var short []string
	for start, end := range words.Spans(text) {
		// Capitals tell a venue from an ordinary word, and from "www" in an address.
		if word := strings.TrimRight(text[start:end], "0123456789"); len(word) > 2 && (word != strings.ToLower(word) || len(word) > 4) {
			short = append(short, word)
		}
	}
	spaced := words.Spaced(text)
	joined := strings.ReplaceAll(spaced, " ", "") // a PDF may break a word of a long name
	var found []string
	for _, venue := range venueNames {
		if slices.ContainsFunc(short, func(word string) bool {
			return word == venue[0] || len(word) > 3 && word != "Soda" && strings.EqualFold(word, venue[0])
		}) ||
			slices.ContainsFunc(venue[1:], func(name string) bool {
				return strings.Contains(spaced, " "+name+" ") || len(name) > 30 && strings.Contains(joined, strings.ReplaceAll(name, " ", ""))
			}) {
			found = append(found, venue[0])
		}
	}
	return found
}

// In returns the first of All, or "". "Learning representations" opens many a title.
func In(text string) string {
	for _, venue := range All(text) {
		if lower := strings.ToLower(text); strings.Contains(lower, strings.ToLower(venue)) || strings.Contains(lower, "nips") ||
			slices.ContainsFunc([]string{"conference", "proc", "advances", "journal", "transactions", "meeting", "symposium"}, func(cue string) bool { return strings.Contains(lower, cue) }) {
			return venue
		}
	}
	return ""
}
