package rewards

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/contesthall/contesthall/internal/storage/store"
)

func (s *Sender) sendWebhook(ctx context.Context, t Target, q store.Queued, b body) sendResult {
	payload, err := json.Marshal(struct {
		Version int       `json:"version"`
		ID      string    `json:"id"`
		Time    time.Time `json:"time"`
		event
	}{bodyVersion, q.ID, q.Created, b.Event})
	if err != nil {
		return sendResult{state: store.Failed, problem: err}
	}
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	header := http.Header{"Webhook-Id": {q.ID}, "Webhook-Timestamp": {timestamp}, "User-Agent": {"contesthall"}}
	if t.Secret != "" {
		header.Set("Webhook-Signature", sign(t.Secret, q.ID, timestamp, payload))
	}
	return s.post(ctx, t.Address, header, payload)
}

// sign follows the Standard Webhooks scheme, in which a secret that starts with whsec_ is base64.
func sign(secret, id, timestamp string, payload []byte) string {
	key := []byte(secret)
	if encoded, ok := strings.CutPrefix(secret, "whsec_"); ok {
		if decoded, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			key = decoded
		}
	}
	mac := hmac.New(sha256.New, key)
	fmt.Fprintf(mac, "%s.%s.%s", id, timestamp, payload)
	return "v1," + base64.StdEncoding.EncodeToString(mac.Sum(nil))
}

// post keeps the URL and the response's text out of its errors: a Discord URL is itself the secret.
func (s *Sender) post(ctx context.Context, address string, header http.Header, payload []byte) sendResult {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(payload))
	if err != nil {
		return sendResult{state: store.Waiting, problem: errors.New("the target's URL is malformed")}
	}
	request.Header = header
	header.Set("Content-Type", "application/json")
	response, err := s.client.Do(request)
	if err != nil {
		if e, ok := errors.AsType[*url.Error](err); ok {
			err = e.Err
		}
		return sendResult{state: store.Waiting, problem: err}
	}
	defer response.Body.Close()

	status := response.StatusCode
	problem := fmt.Errorf("HTTP %d %s", status, http.StatusText(status))
	switch {
	case status/100 == 2 && response.Header.Get("X-RateLimit-Remaining") == "0":
		return sendResult{state: store.Sent, pause: seconds(response.Header.Get("X-RateLimit-Reset-After"))}
	case status/100 == 2:
		return sendResult{state: store.Sent}
	case status == http.StatusTooManyRequests:
		return sendResult{state: store.Waiting, problem: problem, pause: retryAfter(response)}
	case status >= 500 || status == http.StatusRequestTimeout:
		return sendResult{state: store.Waiting, problem: problem}
	}
	return sendResult{state: store.Failed, problem: problem, status: status}
}

// retryAfter returns the longest wait that a 429 asks for, or 0 if it names none.
func retryAfter(response *http.Response) time.Duration {
	header := response.Header.Get("Retry-After")
	wait := seconds(header)
	if date, err := http.ParseTime(header); err == nil {
		wait = min(max(time.Until(date), 0), store.MaxDelay)
	}
	var discord struct {
		RetryAfter json.Number `json:"retry_after"`
	}
	if json.NewDecoder(io.LimitReader(response.Body, 4096)).Decode(&discord) == nil {
		wait = max(wait, seconds(discord.RetryAfter.String()))
	}
	return wait
}

func seconds(text string) time.Duration {
	if n, err := strconv.ParseFloat(text, 64); err == nil && n > 0 {
		return time.Duration(min(n, store.MaxDelay.Seconds()) * float64(time.Second))
	}
	return 0
}
