package rooms

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/parlour/parlour/rules"
)

// MaxChat is the longest line of chat, in characters as a reader counts them.
const MaxChat = 200

const (
	// A guest may say chatBurst lines in any chatWindow.
	chatBurst  = 5
	chatWindow = 10 * time.Second
)

// Phrases returns the quick phrases, which each reader sees in their own language.
func Phrases() []string {
	return []string{"hello", "good-luck", "nice", "oops", "thanks", "good-game"}
}

// ChatLine is something said in a room.
type ChatLine struct {
	// Number rises within a channel.
	Number int    `json:"number"`
	Name   string `json:"name"`
	// Spectators marks the spectators' channel, which players cannot read during the match. The
	// players' channel is theirs alone.
	Spectators bool   `json:"spectators"`
	Text       string `json:"text,omitempty"`
	Phrase     string `json:"phrase,omitempty"`
}

// chatLine is a line as it is stored.
type chatLine struct {
	ChatLine
	Guest string    `json:"guest"`
	At    time.Time `json:"at"`
	// During is the match that the line was said in, whatever the command claimed.
	During int `json:"during"`
	// Beside is the other channel's last number, which must outlast that channel's lines.
	Beside int `json:"beside"`
	// Match, ID and Sum identify the command.
	Match int    `json:"match"`
	ID    string `json:"id"`
	Sum   string `json:"sum"`
}

func (s *Snapshot) chatFor(seat rules.Seat) (lines []ChatLine) {
	for _, line := range s.chat {
		hushed := line.Spectators && s.room.phase == Playing && line.During == s.room.match.number
		if seat.IsPlayer() && !hushed || !seat.IsPlayer() && line.Spectators {
			lines = append(lines, line.ChatLine)
		}
	}
	return lines
}

// said finds the line that a command with this id gave.
func (s *Snapshot) said(guest string, c Command) (chatLine, bool) {
	for _, line := range s.chat {
		if line.ID == c.ID && line.Guest == guest && line.Match == c.Match {
			return line, true
		}
	}
	return chatLine{}, false
}

// loadChat needs the speaker's gate, unless the room is still to be shown.
func (l *live) loadChat(ctx context.Context) error {
	stored, err := l.hub.store.ReadChat(ctx, l.code)
	if err != nil {
		return fmt.Errorf("reading the chat of room %s: %w", l.code, err)
	}
	var lines []chatLine
	var end Position
	for _, record := range stored {
		var line chatLine
		if end = record.Position; json.Unmarshal(record.Data, &line) != nil {
			l.hub.log.Error("skipping a malformed line of chat", "room", l.code)
			continue
		}
		lines = append(lines, line)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	changed := end != l.chatEnd
	l.next.chat, l.chatEnd = lines, end
	if l.snapshot.Load() != nil && changed {
		l.publish()
	}
	return nil
}

// followChat takes in what was said on another node. If that fails, the next line brings it.
func (l *live) followChat() {
	if l.speaker.enter(l.hub.life) != nil {
		return
	}
	defer l.speaker.leave()
	if err := l.loadChat(l.hub.life); err != nil && l.hub.life.Err() == nil {
		l.hub.logFault("cannot follow a room's chat", l.code, err)
	}
}

func (l *live) say(ctx context.Context, guest string, c Command) error {
	if guest == "" {
		return rules.Refuse("no-guest")
	}
	if house := l.hub.House(); house.ChatOff {
		return rules.Refuse("chat-off")
	} else if slices.Contains(house.Muted, guest) {
		return rules.Refuse("muted")
	}
	if err := l.speaker.enter(ctx); err != nil {
		return err
	}
	defer l.speaker.leave()
	for range maxConflicts {
		// The rival is another node's line, or one of this node's that only seemed to fail.
		if err := l.addLine(ctx, guest, c); !errors.Is(err, ErrConflict) {
			return err
		}
		if err := l.loadChat(ctx); err != nil {
			return err
		}
	}
	return fmt.Errorf("the chat of room %s does not settle", l.code)
}

// addLine needs the speaker's gate.
func (l *live) addLine(ctx context.Context, guest string, c Command) error {
	snapshot := l.snapshot.Load()
	if earlier, ok := snapshot.said(guest, c); ok {
		if earlier.Sum != c.sum() {
			return rules.Refuse("id-reused")
		}
		return nil
	}
	if err := l.checkUnused(ctx, guest, c); err != nil {
		return err
	}
	line, err := snapshot.decideLine(guest, c, time.Now())
	if err != nil {
		return err
	}
	if !l.hub.unlimited && snapshot.linesSince(guest, line.At.Add(-chatWindow)) >= chatBurst {
		return rules.Refuse("chat-too-fast", "n", chatBurst, "seconds", int(chatWindow.Seconds()))
	}
	line.Name = l.hub.nameOf(ctx, guest)
	data, err := json.Marshal(line)
	if err != nil {
		return err
	}
	end, err := l.hub.store.AddChat(l.hub.life, l.code, l.chatEnd, data, line.At)
	if err != nil {
		return fmt.Errorf("storing chat in room %s: %w", l.code, err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.next.chat, l.chatEnd = append(l.next.chat[max(0, len(l.next.chat)+1-KeptLines):], line), end
	l.publish()
	return nil
}

func (s *Snapshot) decideLine(guest string, c Command, now time.Time) (line chatLine, err error) {
	line = chatLine{Guest: guest, At: now.UTC(), During: s.room.match.number, Match: c.Match, ID: c.ID, Sum: c.sum()}
	line.Spectators = !s.SeatOf(guest).IsPlayer()
	var last chatLine
	if len(s.chat) > 0 {
		last = s.chat[len(s.chat)-1]
	}
	line.Number, line.Beside = last.Number+1, last.Beside
	if last.Spectators != line.Spectators {
		line.Number, line.Beside = last.Beside+1, last.Number
	}
	switch {
	case c.Phrase == "":
		line.Text, err = cleanText(c.Text, MaxChat)
	case slices.Contains(Phrases(), c.Phrase):
		line.Phrase = c.Phrase
	default:
		err = rules.Refuse("unknown-phrase")
	}
	return line, err
}

// checkUnused refuses a line whose id belongs to a command in the journal.
func (l *live) checkUnused(ctx context.Context, guest string, c Command) error {
	if err := l.writer.enter(ctx); err != nil {
		return err
	}
	defer l.writer.leave()
	_, _, err := l.receipts.recall(guest, c)
	return err
}

func (s *Snapshot) linesSince(guest string, since time.Time) (n int) {
	for _, line := range s.chat {
		if line.Guest == guest && line.At.After(since) {
			n++
		}
	}
	return n
}
