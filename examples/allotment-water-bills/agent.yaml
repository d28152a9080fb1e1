format: 1
name: Allotment water bills
language: en
trigger:
  kind: schedule
  cron: 0 7 1 * *
  timezone: Europe/London
  text: on the first of every month at seven in the morning
  said:
    - On the first of every month at seven in the morning
reads:
  - text: the list of plots that have a tenant
    tool: plots.tenanted
    said:
      - The list of plots that have a tenant
  - text: each plot's water meter
    tool: meters.read
    said:
      - each plot's water meter
steps:
  - id: list-plots
    text: list the plots that have a tenant
    reaches:
      - plots.tenanted
    said:
      - I list the plots that have a tenant
  - id: read-meter
    text: read its meter
    reaches:
      - meters.read
    said:
      - I read its meter
    exceptions:
      - when: the meter has not moved
        then: finish
        said:
          - A meter that has not moved means there is nothing to bill for that plot
      - when: the meter gives no reading
        then: handover
        to: the site warden
        said:
          - A meter that gives no reading goes to the site warden
  - id: send-bill
    text: send the tenant a bill
    reaches:
      - bills.send
    said:
      - and then send the tenant a bill
  - id: post-totals
    text: post the totals on the committee's board
    reaches:
      - board.post
    said:
      - At the end I post the totals on the committee's board
repeat:
  each: plot
  from: read-meter
  through: send-bill
  atMost: 50
  said:
    - For each plot
exceptions: []
approvals:
  - text: a bill for more than 20,000 litres
    approver: the treasurer
    guard:
      tools:
        - bills.send
      where:
        - arg: litres
          op: ">"
          value: 20000
    said:
      - The treasurer sees any bill for more than 20,000 litres before it goes
closing:
  text: every plot has been dealt with and the totals are posted
  said:
    - Every plot has been dealt with and the totals are posted
never:
  - text: bill one plot twice in a month
    guard:
      tools:
        - bills.send
      tally:
        over: 1
        same: plot
        within: month
    said:
      - Bill one plot twice in a month
  - text: shut off anybody's water
    guard:
      tools:
        - valves.close
    said:
      - Shut off anybody's water
tools:
  - name: plots.tenanted
    title: List tenanted plots
    effect: read
    description: List the plots that have a tenant.
    inputSchema:
      type: object
      properties: {}
      required: []
    outputSchema:
      type: object
      properties:
        plots:
          type: array
          items:
            type: string
            description: The plot's number
      required:
        - plots
  - name: meters.read
    title: Read a meter
    effect: read
    description: Read how much water a plot has used since its last bill.
    inputSchema:
      type: object
      properties:
        plot:
          type: string
          description: The plot's number
      required:
        - plot
    outputSchema:
      type: object
      properties:
        litres:
          type: integer
          description: Litres used since the last bill
      required:
        - litres
  - name: bills.send
    title: Send a water bill
    effect: write
    description: Send a plot's tenant a bill for water.
    inputSchema:
      type: object
      properties:
        plot:
          type: string
          description: The plot's number
        litres:
          type: integer
          description: How many litres to bill
      required:
        - plot
        - litres
  - name: valves.close
    title: Shut off a plot's water
    effect: destructive
    description: Close the valve that supplies a plot.
    inputSchema:
      type: object
      properties:
        plot:
          type: string
          description: The plot's number
      required:
        - plot
  - name: board.post
    title: Post on the committee's board
    effect: write
    description: Post a note where the committee will read it.
    inputSchema:
      type: object
      properties:
        note:
          type: string
          description: The note
      required:
        - note
answers:
  trigger: On the first of every month at seven in the morning.
  reads: The list of plots that have a tenant, and each plot's water meter.
  steps: |-
    I list the plots that have a tenant. For each plot I read its meter and then send the tenant a bill.
    At the end I post the totals on the committee's board.
  exceptions: |-
    A meter that has not moved means there is nothing to bill for that plot.
    A meter that gives no reading goes to the site warden.
  approvals: The treasurer sees any bill for more than 20,000 litres before it goes.
  closing: Every plot has been dealt with and the totals are posted.
  never: |-
    Bill one plot twice in a month.
    Shut off anybody's water.
