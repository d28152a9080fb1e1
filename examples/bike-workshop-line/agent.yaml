format: 1
name: Bike workshop line
language: en
trigger:
  kind: conversation
  text: somebody rings the workshop
  said:
    - Somebody rings the workshop
reads:
  - text: this week's free stands
    tool: stands.free
    said:
      - This week's free stands
  - text: the ticket for their bike
    tool: tickets.get
    said:
      - the ticket for their bike
steps:
  - id: ask-why
    text: ask what the call is about
    reaches: []
    finds:
      - key: reason
        type: enum
        values:
          - a new repair
          - a progress check
          - a cancellation
    said:
      - Ask whether it is about a new repair, a progress check or a cancellation
  - id: book-in
    text: find a free stand and book the bike in
    reaches:
      - stands.free
      - tickets.open
    onlyIf:
      - fact: reason
        op: =
        value: a new repair
    said:
      - For a new repair, find a free stand and book the bike in
    exceptions:
      - when: no stand is free this week
        then: finish
        text: tell them to try on Monday
        said:
          - If no stand is free this week, I tell them to try on Monday and that is the end of it
  - id: read-ticket
    text: read them what the ticket says
    reaches:
      - tickets.get
    onlyIf:
      - fact: reason
        op: =
        value: a progress check
    said:
      - For a progress check, read them what the ticket says
  - id: cancel
    text: cancel the ticket
    reaches:
      - tickets.cancel
    onlyIf:
      - fact: reason
        op: =
        value: a cancellation
    said:
      - For a cancellation, cancel the ticket
  - id: text-summary
    text: text them a summary of the call
    reaches:
      - texts.send
    said:
      - Text them a summary of the call
exceptions:
  - when: they have not got their ticket number
    then: ask
    to: requester
    said:
      - If they have not got their ticket number, I ask them to find it
  - when: they say that a repair of ours failed on the road
    then: handover
    to: the head mechanic
    said:
      - Whenever they say that a repair of ours failed on the road, the head mechanic takes the call
approvals:
  - text: cancelling a ticket
    approver: requester
    guard:
      tools:
        - tickets.cancel
    said:
      - I cancel a ticket only once the caller has said yes to it
closing:
  text: the caller has their answer and the text has gone
  said:
    - The caller has their answer and the text has gone
never:
  - text: book in more than one bike on a call
    guard:
      tools:
        - tickets.open
      tally:
        over: 1
        within: run
    said:
      - Book in more than one bike on a call
  - text: quote a price before a mechanic has seen the bike
    said:
      - Quote a price before a mechanic has seen the bike
tools:
  - name: stands.free
    title: List free stands
    effect: read
    description: List the days this week on which a repair stand is free.
    inputSchema:
      type: object
      properties: {}
      required: []
    outputSchema:
      type: object
      properties:
        days:
          type: array
          items:
            type: string
            description: A day with a free stand
            format: date
      required:
        - days
  - name: tickets.open
    title: Book a bike in
    effect: write
    description: Open a repair ticket and hold a stand for it.
    inputSchema:
      type: object
      properties:
        day:
          type: string
          description: The day of the repair
          format: date
        fault:
          type: string
          description: What is wrong with the bike
        phone:
          type: string
          description: The owner's phone number
      required:
        - day
        - fault
        - phone
  - name: tickets.get
    title: Find a ticket
    effect: read
    description: Look a repair ticket up by its number.
    inputSchema:
      type: object
      properties:
        ticket:
          type: string
          description: The number on the repair ticket
      required:
        - ticket
    outputSchema:
      type: object
      properties:
        state:
          type: string
          description: How far the repair has got
          enum:
            - waiting
            - on the stand
            - ready
        note:
          type: string
          description: The mechanic's latest note
      required:
        - state
        - note
  - name: tickets.cancel
    title: Cancel a ticket
    effect: destructive
    description: Cancel a repair ticket and give up its stand.
    inputSchema:
      type: object
      properties:
        ticket:
          type: string
          description: The number on the repair ticket
      required:
        - ticket
  - name: texts.send
    title: Send a text
    effect: write
    description: Send a text message to a phone.
    inputSchema:
      type: object
      properties:
        phone:
          type: string
          description: The number to send it to
        message:
          type: string
          description: The message
      required:
        - phone
        - message
answers:
  trigger: Somebody rings the workshop.
  reads: This week's free stands, and the ticket for their bike.
  steps: |-
    1. Ask whether it is about a new repair, a progress check or a cancellation.
    2. For a new repair, find a free stand and book the bike in.
    3. For a progress check, read them what the ticket says.
    4. For a cancellation, cancel the ticket.
    5. Text them a summary of the call.
  exceptions: |-
    If no stand is free this week, I tell them to try on Monday and that is the end of it.
    If they have not got their ticket number, I ask them to find it.
    Whenever they say that a repair of ours failed on the road, the head mechanic takes the call.
  approvals: I cancel a ticket only once the caller has said yes to it.
  closing: The caller has their answer and the text has gone.
  never: |-
    Book in more than one bike on a call.
    Quote a price before a mechanic has seen the bike.
