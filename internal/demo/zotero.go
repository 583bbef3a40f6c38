package demo

import (
	"strings"

	"github.com/papersift/papersift/internal/standin"
)

// StockZotero gives the stand-in's Zotero a few of the invented papers, in the collections Thesis and Thesis/Background.
func StockZotero(z *standin.Zotero) {
	type object = standin.ZoteroObject
	authors := func(names ...string) (creators []object) {
		for _, name := range names {
			given, family, _ := strings.Cut(name, " ")
			creators = append(creators, object{"creatorType": "author", "firstName": given, "lastName": family})
		}
		return creators
	}
	thesis := z.AddCollection("Thesis", "")
	background := z.AddCollection("Background", thesis)
	preprint := z.Add(object{
		"itemType":    "preprint",
		"title":       "Calibration After Preference Tuning",
		"creators":    authors("Maren Oskvold", "Tobiah Quennell", "Inés Valdequera", "Ruoxin Taishen", "Dele Akinmoro"),
		"date":        "2024-06-04",
		"repository":  "arXiv",
		"archiveID":   "arXiv:2403.90012",
		"DOI":         "10.48550/arXiv.2403.90012",
		"url":         "http://arxiv.org/abs/2403.90012",
		"extra":       "arXiv:2403.90012 [cs]",
		"citationKey": "oskvoldCalibration2024",
		"tags":        []object{{"tag": "rlhf"}, {"tag": "calibration"}},
		"collections": []string{thesis},
	})
	z.Add(object{"itemType": "note", "parentItem": preprint, "note": "<div><p>The damage is done <em>early</em> in training.</p></div>"})
	z.Add(object{
		"itemType":         "journalArticle",
		"title":            "Weather Forecasters Grow Overconfident with Praise",
		"creators":         authors("Edda Mirrowdale", "Anselm Okoriwe"),
		"date":             "March 2016",
		"publicationTitle": "Journal of Invented Psychology",
		"DOI":              "10.99999/jip.2016.31",
		"extra":            "Citation Key: mirrowdale2016",
		"tags":             []object{{"tag": "calibration"}},
		"collections":      []string{background},
	})
	z.Add(object{
		"itemType":    "book",
		"title":       "A Primer of Honest Guessing",
		"creators":    authors("Halloran Vetch"),
		"date":        "1998",
		"publisher":   "Invented Press",
		"collections": []string{background},
	})
	z.Add(object{"itemType": "note", "note": "<p>Questions for the next meeting</p>", "collections": []string{thesis}})
}
