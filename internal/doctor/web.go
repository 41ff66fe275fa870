package doctor

import (
	"context"
	"errors"
	"io"
	"net/http"

	"cronista/internal/access"
)

var errNotTheBot = errors.New("something else answers")

// checkWeb asks the web at the address that people are given, and so through any proxy.
func (e *exam) checkWeb(ctx context.Context) finding {
	if e.Web == "" {
		return ok("off").advise("For a live chronicle and the GM's desk, set CRONISTA_LISTEN: see docs/hosting.md.")
	}
	const proxy = "Check that CRONISTA_URL is the address that people use, with its path, and that your proxy passes it to CRONISTA_LISTEN."
	switch err := e.ask(ctx, e.pingWeb); {
	case errors.Is(err, errNotTheBot):
		return failure("its address answers, but not as the bot", "If the bot is not running, start it and try again. "+proxy)
	case err != nil:
		return warning("its address does not answer: "+reason(err), "That is right if the bot is not running. "+proxy)
	case e.Web.Local():
		return warning("it answers, but its links open only on this machine", "To share them, put a proxy or a tunnel in front and set CRONISTA_URL: see docs/hosting.md.")
	case !e.Web.Secure():
		return warning("it answers, by plain HTTP", "Whoever is on the network can read a desk's secrets. Put a proxy with HTTPS in front: see docs/hosting.md.")
	default:
		return ok("it answers, by HTTPS")
	}
}

func (e *exam) pingWeb(ctx context.Context) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, e.Web.Ping(), http.NoBody)
	if err != nil {
		return err
	}
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, int64(len(access.Pong))+1))
	if err == nil && string(body) != access.Pong {
		return errNotTheBot
	}
	return err
}
