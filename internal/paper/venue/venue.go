// Package venue knows the names of well-known conferences and journals.
package venue

import (
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// venue is a well-known conference or journal.
type venue struct {
	short string
	// indexedSince is the first year from which dblp is relied on to list every paper, or 0.
	// Before it, a conference had tracks or years that are listed unevenly.
	indexedSince int
	full         string // a conference's name in a bibliography
	spellings    string // other ways to write it, in lower case and separated by commas
}

// wellKnown has a longer name before one that it contains.
var wellKnown = []venue{
	{"NeurIPS", 2010, "Advances in Neural Information Processing Systems", "nips, neural information processing systems, advances in neural information processing, neural inf process, neural inform process"},
	{"ICML", 2010, "International Conference on Machine Learning", "international conference on machine learning, int conf mach learn"},
	{"ICLR", 2019, "International Conference on Learning Representations", "learning representations, conf learn represent"},
	{"NAACL", 2010, "Conference of the North American Chapter of the Association for Computational Linguistics", "north american chapter, nations of the americas chapter"},
	{"EACL", 0, "Conference of the European Chapter of the Association for Computational Linguistics", "european chapter"},
	{"AACL", 0, "", "asia pacific chapter"},
	{"TACL", 0, "", "transactions of the association for computational linguistics, trans assoc comput linguistics, transactions of the acl"},
	{"EMNLP", 2010, "Conference on Empirical Methods in Natural Language Processing", "empirical methods in natural language"},
	{"COLING", 0, "International Conference on Computational Linguistics", "international conference on computational linguistics"},
	{"ACL", 2010, "Annual Meeting of the Association for Computational Linguistics", "meeting of the association for computational linguistics"},
	{"COLM", 0, "Conference on Language Modeling", "conference on language modeling"},
	{"LREC", 0, "Language Resources and Evaluation Conference", "language resources and evaluation conference"},
	{"CVPR", 2010, "IEEE Conference on Computer Vision and Pattern Recognition", "computer vision and pattern recognition, comput vis pattern recog, comput vis pattern recognit"},
	{"ICCV", 2011, "IEEE International Conference on Computer Vision", "international conference on computer vision, int conf comput vis"},
	{"ECCV", 2018, "European Conference on Computer Vision", "european conference on computer vision, eur conf comput vis"},
	{"WACV", 0, "IEEE Winter Conference on Applications of Computer Vision", "winter conference on applications"},
	{"BMVC", 0, "British Machine Vision Conference", "british machine vision"},
	{"MICCAI", 0, "Medical Image Computing and Computer Assisted Intervention", "medical image computing"},
	{"IJCAI", 2019, "International Joint Conference on Artificial Intelligence", "joint conference on artificial intelligence, joint conferences on artificial intelligence"},
	{"AISTATS", 2013, "International Conference on Artificial Intelligence and Statistics", "artificial intelligence and statistics"},
	{"UAI", 2016, "Conference on Uncertainty in Artificial Intelligence", "uncertainty in artificial intelligence"},
	{"COLT", 2013, "Conference on Learning Theory", "conference on learning theory, computational learning theory"},
	{"KDD", 2019, "ACM SIGKDD Conference on Knowledge Discovery and Data Mining", "sigkdd, knowledge discovery and data mining, knowledge discovery data mining"},
	{"WWW", 2021, "The Web Conference", "the web conference, world wide web conference, thewebconf, conference on world wide web, acm web conference"},
	{"ICRA", 0, "IEEE International Conference on Robotics and Automation", "conference on robotics and automation"},
	{"IROS", 0, "IEEE/RSJ International Conference on Intelligent Robots and Systems", "intelligent robots and systems"},
	{"CoRL", 0, "Conference on Robot Learning", "conference on robot learning"},
	{"ICASSP", 0, "IEEE International Conference on Acoustics, Speech and Signal Processing", "acoustics speech and signal processing"},
	{"JMLR", 0, "", "journal of machine learning research, j mach learn res"},
	{"TMLR", 0, "", "transactions on machine learning research, trans mach learn res"},
	{"TPAMI", 0, "", "pattern analysis and machine intelligence, pattern anal mach intell"},
	{"IJCV", 0, "", "international journal of computer vision, int j comput vis"},
	{"OSDI", 0, "USENIX Symposium on Operating Systems Design and Implementation", "operating systems design and implementation"},
	{"SOSP", 0, "ACM Symposium on Operating Systems Principles", "operating systems principles"},
	{"STOC", 0, "ACM Symposium on Theory of Computing", "symposium on theory of computing"},
	{"FOCS", 0, "IEEE Symposium on Foundations of Computer Science", "foundations of computer science"},
	{"ICSE", 0, "International Conference on Software Engineering", "international conference on software engineering"},
	{"Interspeech", 0, "", "interspeech, speech communication association"},
	{"JAIR", 0, "", "journal of artificial intelligence research, j artif intell res"},
	{"ECML", 0, "European Conference on Machine Learning", "pkdd, european conference on machine learning, knowledge discovery in databases"},
	{"ACMMM", 0, "", "acm multimedia, acm mm, acm international conference on multimedia"},
	{"AAAI", 2019, "AAAI Conference on Artificial Intelligence", "national conference on artificial intelligence, advancement of artificial intelligence"},
	{"SIGIR", 0, "ACM SIGIR Conference on Research and Development in Information Retrieval", "research and development in information retrieval"},
	{"WSDM", 0, "ACM International Conference on Web Search and Data Mining", "web search and data mining"},
	{"CIKM", 0, "ACM International Conference on Information and Knowledge Management", "information and knowledge management, information knowledge management"},
	{"SIGMOD", 0, "ACM SIGMOD International Conference on Management of Data", "conference on management of data"},
	{"MLSys", 0, "Conference on Machine Learning and Systems", "sysml, machine learning and systems"},
	{"NSDI", 0, "USENIX Symposium on Networked Systems Design and Implementation", "networked systems design"},
	{"ASPLOS", 0, "International Conference on Architectural Support for Programming Languages and Operating Systems", "architectural support for programming"},
	{"SODA", 0, "ACM-SIAM Symposium on Discrete Algorithms", "symposium on discrete algorithms"},
	{"AAMAS", 0, "International Conference on Autonomous Agents and Multiagent Systems", "autonomous agents and multiagent systems"},
	{"CoNLL", 0, "Conference on Computational Natural Language Learning", "computational natural language learning"},
	{"VLDB", 0, "", ""},
	{"SIGGRAPH", 0, "", ""},
}

// byShortName returns the zero venue for a name that is not well known.
func byShortName(short string) venue {
	for _, v := range wellKnown {
		if v.short == short {
			return v
		}
	}
	return venue{}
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
	for _, v := range wellKnown {
		isNamed := slices.ContainsFunc(short, func(word string) bool {
			return word == v.short || len(word) > 3 && word != "Soda" && strings.EqualFold(word, v.short)
		})
		for name := range strings.SplitSeq(v.spellings, ", ") {
			isNamed = isNamed || name != "" && strings.Contains(spaced, " "+name+" ") || len(name) > 30 && strings.Contains(joined, strings.ReplaceAll(name, " ", ""))
		}
		if isNamed {
			found = append(found, v.short)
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
