package telegram

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"

	"github.com/go-telegram/bot/models"

	"cronista/internal/chat"
	"cronista/internal/relay"
)

// uploadParams are what goes with a file.
type uploadParams struct {
	Chat      chat.ID
	Topic     int
	Caption   string
	ParseMode models.ParseMode
	Quote     *models.ReplyParameters
	Keyboard  models.ReplyMarkup
	Covered   bool
}

// upload sends a file as the named field of a method, reading it as it goes.
func (c *Client) upload(ctx context.Context, method, field string, file *chat.Document, params uploadParams) (*models.Message, error) {
	// The form is written with the file empty, and the content goes between its two halves.
	var frame bytes.Buffer
	form := multipart.NewWriter(&frame)
	paramsErr := params.write(form)
	_, fileErr := form.CreateFormFile(field, file.Name)
	middle := frame.Len()
	if err := errors.Join(paramsErr, fileErr, form.Close()); err != nil {
		return nil, fmt.Errorf("%w: %w", relay.ErrRefused, err)
	}
	body := func() io.Reader {
		return io.MultiReader(bytes.NewReader(frame.Bytes()[:middle]), file.Content(), bytes.NewReader(frame.Bytes()[middle:]))
	}

	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.methodURL+method, body())
	if err != nil {
		return nil, classify(err)
	}
	request.Header.Set("Content-Type", form.FormDataContentType())
	request.ContentLength = int64(frame.Len()) + file.Content().Size()
	// With this, a request is sent again when the server retires its HTTP/2 connection.
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(body()), nil }

	a, err := exchange[json.RawMessage](c, request)
	if err := cmp.Or(err, a.err()); err != nil {
		return nil, err
	}
	var sent models.Message
	if json.Unmarshal(a.Result, &sent) != nil {
		return nil, errUnreadable
	}
	return &sent, nil
}

// write leaves out the parameters that are not set.
func (p uploadParams) write(form *multipart.Writer) error {
	quote, quoteErr := json.Marshal(p.Quote)
	keyboard, keyboardErr := json.Marshal(p.Keyboard)
	err := errors.Join(quoteErr, keyboardErr)
	for _, param := range []struct {
		set         bool
		name, value string
	}{
		{true, "chat_id", strconv.FormatInt(int64(p.Chat), 10)},
		{p.Topic != 0, "message_thread_id", strconv.Itoa(p.Topic)},
		{p.Caption != "", "caption", p.Caption},
		{p.ParseMode != "", "parse_mode", string(p.ParseMode)},
		{p.Quote != nil, "reply_parameters", string(quote)},
		{p.Covered, "has_spoiler", "true"},
		{p.Keyboard != nil, "reply_markup", string(keyboard)},
	} {
		if param.set {
			err = errors.Join(err, form.WriteField(param.name, param.value))
		}
	}
	return err
}
