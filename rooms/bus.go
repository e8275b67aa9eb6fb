package rooms

// Bus carries news between the nodes that share a store. It keeps nothing, and a message may be
// lost, so whatever travels by it must be able to mend itself from the store or by asking again.
// A topic is words of ASCII letters and digits, joined by dots.
type Bus interface {
	// Publish sends up to 512 KiB to the topic's subscribers on the other nodes, in the order of this
	// node's calls of Publish and Subscribe. It never blocks, and may keep the message.
	Publish(topic string, message []byte)
	// Subscribe calls hear with each message, one call at a time, and with nil when this node's link
	// has been restored. Neither Subscribe nor stop blocks, so a call may still come just after stop.
	Subscribe(topic string, hear func(message []byte)) (stop func())
}
