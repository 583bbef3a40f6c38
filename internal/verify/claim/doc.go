// Package claim compares a citing sentence with the cited paper's own words. Words find the closest
// sentences, a figure that differs, and a name that is another paper's. Where the local models are
// present, the encoder reorders those sentences, and the judge gives a stance if it is very sure.
//
// A figure is flagged only if the paper has it nowhere, and has one of the same kind beside
// the same words. These are not flagged, since a false warning costs more than a miss:
//
//   - a number that is rounded, is within a range or bound that the paper gives, or says the
//     same otherwise, as "4× less" and "75% less" do;
//   - an uncertainty, as in ± 0.3;
//   - a sum, difference or ratio of two numbers in one of the abstract's sentences;
//   - a score beside a change in one, a starting point beside a result, and per cent beside
//     percentage points;
//   - a claim with a data set, a condition, a model's size or many words that the abstract
//     lacks, since it may be a result from the body;
//   - a sentence that credits several papers at once, or speaks of "we" and "our".
//
// A name is flagged only if it stands at the citation or is the sentence's subject, the cited
// paper lacks it in any spelling, and another paper introduces it. Nothing is said of a baseline
// named in passing, of a method that builds on the cited work, of a cited survey, or of a name
// that several papers use and none fits.
package claim
