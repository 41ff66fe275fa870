package bot

import (
	"slices"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/chat"
	"cronista/internal/event"
)

const (
	// menuChangesPerHour bounds the calls that a chat can cause by switching back and forth. A change
	// past it waits for the chat's first update in another hour.
	menuChangesPerHour = 20
	// unknownMenu is the sum of a menu that Telegram may not have. No menu has it.
	unknownMenu = 1
)

// routeAndUpdateMenus handles the update, and then compares the menus that those concerned should
// have with those that they were last given. That record is stored with the update's own work, so
// the two are dropped or rolled back together.
func (c *conversation) routeAndUpdateMenus() error {
	if err := c.route(); err != nil {
		return err
	}
	switch u := c.update; {
	case u.Message != nil, u.Press != nil:
		if err := c.followUp(); err != nil {
			return err
		}
		c.updateSendersMenus()
	case u.Membership != nil && !c.Chat.Private && u.Membership.Was == chat.Absent && u.Membership.Now != chat.Absent:
		c.doubtMenus(c.Chat.ID)
		c.updateGroupMenus(c.Chat.ID)
	case u.Arrival != nil:
		given, _ := c.Lobby.Menus(u.Arrival.Chat)
		if slices.ContainsFunc(u.Arrival.Users, func(user event.UserID) bool { return slices.Contains(given.Table.GMs, user) }) {
			c.doubtMenus(u.Arrival.Chat)
		}
	case u.Departure != nil:
		c.updatePrivateMenu(u.Departure.User)
	case u.Migration != nil:
		c.moveMenus(u.Migration.From, u.Migration.To)
	}
	return nil
}

func (c *conversation) updateSendersMenus() {
	var table lobby.Table
	switch {
	case !c.Chat.Private:
		table = c.updateGroupMenus(c.Chat.ID)
	case c.Game != nil:
		table = c.updateGroupMenus(c.Home().Chat)
	}
	// Most senders have this table's private menu or none, which spares looking up their campaigns.
	given, known := c.Lobby.Menus(chat.ID(c.From.ID))
	if (known || c.Chat.Private) && (table.Campaign == "" || given.Sum != c.privateMenu(table, c.From.ID).sum) {
		c.updatePrivateMenu(c.From.ID)
	}
}

// updateGroupMenus brings a group's menus up to date, and its people's if the table has changed. It
// returns the table that they are for. It never loads a campaign that the update has not opened.
func (c *conversation) updateGroupMenus(group chat.ID) lobby.Table {
	given, _ := c.Lobby.Menus(group)
	var table lobby.Table
	if playing := c.Lobby.CampaignIn(group); playing != "" {
		if playing != c.campaign() {
			return given.Table
		}
		table = c.bot.tableOf(c.Game)
	}
	if !c.giveGroupMenus(group, given, table) {
		return given.Table
	}
	// Anyone else's private menu catches up when they next write.
	people := slices.Concat(given.Table.GMs, table.GMs)
	if c.Game != nil {
		for _, ch := range c.State().Party() {
			people = append(people, ch.Owner.ID)
		}
	}
	slices.Sort(people)
	for _, user := range slices.Compact(people) {
		c.updatePrivateMenu(user)
	}
	return table
}

// giveGroupMenus sends a group whichever of a table's menus it lacks, and reports whether anything changed.
func (c *conversation) giveGroupMenus(group chat.ID, given lobby.Menus, table lobby.Table) bool {
	players, gms := c.bot.menuFor(table, player, command.InGroup), c.bot.menuFor(table, master, command.InGroup)
	was := given.Table
	same := given.Sum == players.sum && given.GMSum == gms.sum &&
		was.Campaign == table.Campaign && was.Unused == table.Unused && slices.Equal(was.GMs, table.GMs)
	if same || !c.countMenuChange(&given) {
		return false
	}
	if given.Sum != players.sum {
		c.Queue(chat.Task{Menu: &chat.Menu{Chat: group, Items: players.items}})
	}
	for _, user := range was.GMs {
		if !slices.Contains(table.GMs, user) {
			c.Queue(chat.Task{Menu: &chat.Menu{Chat: group, User: user}})
		}
	}
	for _, user := range table.GMs {
		if given.GMSum != gms.sum || !slices.Contains(was.GMs, user) {
			c.Queue(chat.Task{Menu: &chat.Menu{Chat: group, User: user, Items: gms.items}})
		}
	}
	given.Table, given.Sum, given.GMSum = table, players.sum, gms.sum
	c.Lobby.NoteMenus(group, given)
	return true
}

// updatePrivateMenu gives a person the menu of the campaign that their private chat acts on. Their
// first has to wait until they write there, since until then there may be no such chat.
func (c *conversation) updatePrivateMenu(user event.UserID) {
	in := chat.ID(user)
	given, known := c.Lobby.Menus(in)
	if !known && (!c.Chat.Private || c.From.ID != user) {
		return
	}
	var wanted menu
	if ids := c.Lobby.CampaignsOf(user); len(ids) > 0 {
		group, _ := c.Lobby.Menus(c.Lobby.Home(ids[len(ids)-1]).Chat)
		wanted = c.privateMenu(group.Table, user)
	}
	if given.Sum != wanted.sum && c.countMenuChange(&given) {
		c.Queue(chat.Task{Menu: &chat.Menu{Chat: in, Items: wanted.items}})
		given.Sum = wanted.sum
		c.Lobby.NoteMenus(in, given)
	}
}

func (c *conversation) privateMenu(table lobby.Table, user event.UserID) menu {
	if slices.Contains(table.GMs, user) {
		return c.bot.menuFor(table, master, command.InPrivate)
	}
	return c.bot.menuFor(table, player, command.InPrivate)
}

// countMenuChange reports whether a chat's menus may change now, and if so counts it. An update with
// no time counts towards the last hour that was noted.
func (c *conversation) countMenuChange(given *lobby.Menus) bool {
	if hour := c.Time.Unix() / int64(time.Hour/time.Second); hour > given.Hour {
		given.Hour, given.Changes = hour, 0
	}
	given.Changes++
	return given.Changes <= menuChangesPerHour
}

// doubtMenus has a group's menus sent again. Telegram may have refused or dropped them while the
// bot, or a GM, was not in the group.
func (c *conversation) doubtMenus(group chat.ID) {
	if given, _ := c.Lobby.Menus(group); given.Sum != 0 {
		given.Sum, given.GMSum = unknownMenu, unknownMenu
		c.Lobby.NoteMenus(group, given)
	}
}

// moveMenus gives a group its menus under its new id.
func (c *conversation) moveMenus(from, to chat.ID) {
	old, known := c.Lobby.Menus(from)
	if !known || from == to {
		return
	}
	c.Lobby.ForgetMenus(from)
	if c.Lobby.CampaignIn(to) == old.Table.Campaign {
		given, _ := c.Lobby.Menus(to)
		c.giveGroupMenus(to, given, old.Table)
	}
}
