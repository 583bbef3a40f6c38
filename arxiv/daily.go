package arxiv

import (
	"context"
	"encoding/xml"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/text/names"
)

// Daily is one day's announcements in a category.
type Daily struct {
	// Day is the date in US Eastern, as midnight UTC; zero if the feed is empty,
	// as it is on weekends and holidays.
	Day time.Time
	// New holds new submissions and new cross-lists, and Replaced new versions.
	// The feed gives no comments and no submission dates.
	New, Replaced []Paper
	// Complete is false if the feed reached its limit, or had an item that could not be read.
	Complete bool
}

const maxDailyItems = 2000

type rssFeed struct {
	XMLName xml.Name `xml:"rss"`
	Title   string   `xml:"channel>title"`
	Items   []struct {
		Title       string   `xml:"title"`
		GUID        string   `xml:"guid"`
		Description string   `xml:"description"`
		Categories  []string `xml:"category"`
		Date        string   `xml:"pubDate"`
		Type        string   `xml:"announce_type"`
		Creator     string   `xml:"creator"`
		DOI         string   `xml:"DOI"`
		JournalRef  string   `xml:"journal_reference"`
	} `xml:"channel>item"`
}

// Daily fetches the latest announcements of a category or archive. The feed has no history.
func (c *Client) Daily(ctx context.Context, category string) (Daily, error) {
	name, err := ParseCategory(category)
	if err != nil {
		return Daily{}, err
	}
	var daily Daily
	err = c.get(ctx, strings.TrimSuffix(c.options.RSSURL, "/")+"/"+name, func(body []byte) (err error) {
		daily, err = parseDaily(body)
		return err
	})
	return daily, err
}

func parseDaily(body []byte) (Daily, error) {
	var feed rssFeed
	if err := decodeXML(body, &feed); err != nil {
		return Daily{}, err
	}
	if strings.HasPrefix(feed.Title, "Feed error") {
		return Daily{}, Errorf(CodeParse, "arXiv's daily feed reported an error; try again later")
	}
	daily := Daily{Complete: len(feed.Items) < maxDailyItems}
	for _, item := range feed.Items {
		id, err := ParseID(item.GUID)
		if err != nil {
			daily.Complete = false
			continue
		}
		if at, err := time.Parse(time.RFC1123Z, strings.TrimSpace(item.Date)); err == nil {
			daily.Day = time.Date(at.Year(), at.Month(), at.Day(), 0, 0, 0, 0, time.UTC)
		}
		_, abstract, _ := strings.Cut(item.Description, "Abstract:")
		p := Paper{
			ID: id, Title: item.Title, Authors: names.Split(item.Creator), Abstract: abstract,
			Categories: item.Categories, JournalRef: item.JournalRef, DOIs: []string{item.DOI},
		}.Cleaned()
		if strings.HasPrefix(strings.TrimSpace(item.Type), "replace") {
			daily.Replaced = append(daily.Replaced, p)
		} else {
			daily.New = append(daily.New, p)
		}
	}
	return daily, nil
}

// Today is the date in US Eastern, as midnight UTC: the day that Daily is of, if there is one.
func Today(now time.Time) time.Time {
	year, month, day := now.In(eastern()).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
