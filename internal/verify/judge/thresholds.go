package judge

// Every threshold on which a verdict rests.

// Shares of the keywords that two titles have in common.
const (
	nearlyAllShared = 0.8
	mostlyShared    = 0.6
	halfShared      = 0.5
	partlyShared    = 0.3
	littleShared    = 0.25
	barelyShared    = 0.2
)

// Shares of a cited title's keywords that a record's title or abstract has.
const (
	fullySupported = 0.75
	wellSupported  = 0.6
	halfSupported  = 0.5
)

// Lengths, in words.
const (
	distinctTitle  = 4 // a title this long is not in a text by chance
	longTitle      = 5 // a text this long can be a title with a slip, or one that was cut short
	titleNotLabel  = 6 // and from here it is no mere label
	twoSlipsTitle  = 7
	mostAddedWords = 2 // to a title, before it is another's
	leastKeywords  = 3 // keywords, to call a passage unrelated
)

// Lengths, in letters.
const (
	leastTopicLetters = 5  // of one word that is a link's whole text
	longestFormula    = 60 // as any program prints it
	leastAroundMaths  = 15 // of a title, to know it without its formulas
)

// A document has a habit of giving its titles in some setting, such as a link's text, if
// enough of them were confirmed there, and they are a fair share of what was read there.
const (
	leastConfirmed   = 3
	readPerConfirmed = 3
	leastHabitWords  = 3
)

// leastSought is the chance from which an entry's unsure title is looked up.
const leastSought = 0.2

// longAuthorList is more names than anyone means to write out.
const longAuthorList = 100

// tieBreak is what a venue or a year adds to a work's fit, of which a title gives up to 1.
const tieBreak = 0.03

// yearsInReview is how long a paper may take from its preprint to its journal.
const yearsInReview = 3
