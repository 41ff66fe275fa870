package telegramtest

// These are the Bot API's objects, declared here so that the stand-in shares no mistake with the
// client that it tests.

// User is a person or a bot.
type User struct {
	ID        int64  `json:"id"`
	IsBot     bool   `json:"is_bot"`
	FirstName string `json:"first_name"`
	Username  string `json:"username,omitempty"`
	Language  string `json:"language_code,omitempty"`
	ReadsAll  bool   `json:"can_read_all_group_messages,omitempty"`
	Joins     bool   `json:"can_join_groups,omitempty"`
}

// Chat is a group, a channel or a private chat.
type Chat struct {
	ID       int64  `json:"id"`
	Type     string `json:"type"`
	Title    string `json:"title,omitempty"`
	Username string `json:"username,omitempty"`
	IsForum  bool   `json:"is_forum,omitempty"`
}

// Entity marks part of a text, counting in UTF-16 units.
type Entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	URL    string `json:"url,omitempty"`
}

// File is a photo size, a document or a recording.
type File struct {
	ID     string `json:"file_id"`
	Size   int    `json:"file_size,omitempty"`
	Path   string `json:"file_path,omitempty"`
	Name   string `json:"file_name,omitempty"`
	MIME   string `json:"mime_type,omitempty"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

// Button is an inline button.
type Button struct {
	Text string `json:"text"`
	Data string `json:"callback_data,omitempty"`
	URL  string `json:"url,omitempty"`
}

// Markup is an inline keyboard.
type Markup struct {
	Rows [][]Button `json:"inline_keyboard"`
}

// Topic marks the service message that opens a forum topic.
type Topic struct {
	Name string `json:"name"`
}

// Origin says who first wrote a forwarded message.
type Origin struct {
	Type string `json:"type"`
	Date int64  `json:"date"`
	User *User  `json:"sender_user,omitempty"`
	Name string `json:"sender_user_name,omitempty"`
}

// Message is a message, from anyone.
type Message struct {
	ID              int      `json:"message_id"`
	Date            int64    `json:"date"`
	EditDate        int64    `json:"edit_date,omitempty"`
	Chat            Chat     `json:"chat"`
	From            *User    `json:"from,omitempty"`
	SenderChat      *Chat    `json:"sender_chat,omitempty"`
	Thread          int      `json:"message_thread_id,omitempty"`
	IsTopic         bool     `json:"is_topic_message,omitempty"`
	TopicCreated    *Topic   `json:"forum_topic_created,omitempty"`
	ReplyTo         *Message `json:"reply_to_message,omitempty"`
	ForwardOrigin   *Origin  `json:"forward_origin,omitempty"`
	Text            string   `json:"text,omitempty"`
	Entities        []Entity `json:"entities,omitempty"`
	Caption         string   `json:"caption,omitempty"`
	CaptionEntities []Entity `json:"caption_entities,omitempty"`
	Photo           []File   `json:"photo,omitempty"`
	Document        *File    `json:"document,omitempty"`
	Voice           *File    `json:"voice,omitempty"`
	Album           string   `json:"media_group_id,omitempty"`
	Joined          []User   `json:"new_chat_members,omitempty"`
	Left            *User    `json:"left_chat_member,omitempty"`
	MigrateTo       int64    `json:"migrate_to_chat_id,omitempty"`
	MigrateFrom     int64    `json:"migrate_from_chat_id,omitempty"`
	Markup          *Markup  `json:"reply_markup,omitempty"`
	Shared          *Shared  `json:"chat_shared,omitempty"`
	IsCovered       bool     `json:"has_media_spoiler,omitempty"`

	// These are for tests to read. A rich message has its words in Text, all its pictures in Photo, and
	// its links in Entities.
	IsRich bool    `json:"-"`
	Picker *Picker `json:"-"`
}

// Picker is a button that asks for a chat.
type Picker struct {
	Request    int32           `json:"request_id"`
	UserRights map[string]bool `json:"user_administrator_rights"`
	BotRights  map[string]bool `json:"bot_administrator_rights"`
}

// Shared is the chat that someone chose with a Picker.
type Shared struct {
	Request int32 `json:"request_id"`
	Chat    int64 `json:"chat_id"`
}

type fullChat struct {
	Chat
	HiddenMembers bool `json:"has_hidden_members,omitempty"`
}

type webhookInfo struct {
	URL     string `json:"url"`
	Pending int    `json:"pending_update_count"`
}

type callbackQuery struct {
	ID       string  `json:"id"`
	From     User    `json:"from"`
	Message  Message `json:"message"`
	Instance string  `json:"chat_instance"`
	Data     string  `json:"data"`
}

type member struct {
	Status string `json:"status"`
	User   User   `json:"user"`
}

// channelMember is a member, with the right that only a channel's admin can have.
type channelMember struct {
	member
	CanPost bool `json:"can_post_messages,omitempty"`
}

type memberUpdate struct {
	Chat Chat   `json:"chat"`
	From User   `json:"from"`
	Date int64  `json:"date"`
	Old  member `json:"old_chat_member"`
	New  member `json:"new_chat_member"`
}

type envelope struct {
	OK          bool        `json:"ok"`
	Result      any         `json:"result,omitempty"`
	Code        int         `json:"error_code,omitempty"`
	Description string      `json:"description,omitempty"`
	Parameters  *parameters `json:"parameters,omitempty"`
}

type parameters struct {
	RetryAfter int   `json:"retry_after,omitempty"`
	MigrateTo  int64 `json:"migrate_to_chat_id,omitempty"`
}
