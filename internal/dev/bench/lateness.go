//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/contesthall/contesthall/internal/engine/tick"
)

// lateness counts ticks by how late they began, in the buckets of a [tick.Meter].
type lateness [tick.MeterBuckets]uint64

func readLateness(url string) (lateness, error) {
	client := http.Client{Timeout: waitLimit, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Get(url)
	if err != nil {
		return lateness{}, err
	}
	defer response.Body.Close()
	var meter struct{ Counts lateness }
	if err := json.NewDecoder(response.Body).Decode(&meter); err != nil {
		return lateness{}, fmt.Errorf("reading %s (%s): %w", url, response.Status, err)
	}
	return meter.Counts, nil
}

// addBetween adds the ticks between two readings.
func (l *lateness) addBetween(before, after *lateness) {
	for i := range l {
		l[i] += after[i] - before[i]
	}
}

func (l *lateness) count() (ticks uint64) {
	for _, count := range l {
		ticks += count
	}
	return ticks
}

// milliseconds is the upper edge of the bucket that holds a quantile. The last bucket has all that are later too.
func (l *lateness) milliseconds(quantile float64) float64 {
	left, edge := quantile*float64(l.count()), tick.MeterStep
	for _, count := range l {
		if left -= float64(count); left <= 0 {
			break
		}
		edge += tick.MeterStep
	}
	return milliseconds(edge)
}
