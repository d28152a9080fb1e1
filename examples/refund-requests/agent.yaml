format: 1
name: Refund requests
language: en
trigger:
  kind: schedule
  cron: 30 8 * * 1-5
  timezone: Europe/London
  text: Monday to Friday at half past eight, before the shop opens
  said:
    - Monday to Friday at half past eight, before the shop opens
reads:
  - text: the requests waiting in the queue
    tool: requests.list
    said:
      - The requests waiting in the queue
  - text: the order behind each request
    tool: orders.get
    said:
      - the order behind each one
  - text: the returns page of the handbook
    tool: handbook.search
    said:
      - the returns page of our handbook
steps:
  - id: fetch-requests
    text: fetch the waiting requests
    reaches:
      - requests.list
    said:
      - I fetch the waiting requests
  - id: find-order
    text: find the order
    reaches:
      - orders.get
    said:
      - Find the order
    exceptions:
      - when: no order has that number
        then: stop
        text: email the customer for their receipt
        reaches:
          - mail.send
        said:
          - When no order has that number, I email the customer for their receipt and leave the request there
  - id: compare
    text: compare it with the returns page of the handbook
    reaches:
      - handbook.search
    said:
      - Compare it with the returns page of the handbook
    exceptions:
      - when: the handbook does not cover the case
        then: handover
        to: the shop manager
        said:
          - When the handbook does not cover the case, it goes to the shop manager
  - id: pay-refund
    text: pay the refund
    reaches:
      - payments.refund
    said:
      - Pay the refund
    exceptions:
      - when: the payment does not go through
        then: retry
        said:
          - When the payment does not go through, I try it again
  - id: email-customer
    text: email the customer to say what we paid
    reaches:
      - mail.send
    said:
      - Email the customer to say what we paid
  - id: close-request
    text: close the request
    reaches:
      - requests.close
    said:
      - Close the request
repeat:
  each: request
  from: find-order
  through: close-request
  atMost: 50
  said:
    - Then, for each request
exceptions: []
approvals:
  - text: a refund above 250
    approver: the shop manager
    guard:
      tools:
        - payments.refund
      where:
        - arg: amount
          op: ">"
          value: 250
    said:
      - A refund above 250 needs the shop manager
  - text: refunds past 1,500 in a day
    approver: the shop manager
    guard:
      tools:
        - payments.refund
      tally:
        sum: amount
        over: 1500
        within: day
    said:
      - So does any refund once we have paid out more than 1,500 that day
closing:
  text: each request in the queue is either closed or with somebody
  said:
    - Each request in the queue is either closed or with somebody
never:
  - text: pay a second refund on one order
    guard:
      tools:
        - payments.refund
      tally:
        over: 1
        same: order_id
        within: ever
    said:
      - Pay a second refund on one order
  - text: pay back more than the order's total
    guard:
      tools:
        - payments.refund
      where:
        - arg: amount
          op: ">"
          value:
            result:
              - orders.get
            same: order_id
            field: total
    said:
      - Pay back more than the order's total
  - text: delete a customer's record
    guard:
      tools:
        - customers.delete
    said:
      - Delete a customer's record
  - text: promise a date for the money to arrive
    said:
      - Promise a date for the money to arrive
tools:
  - name: requests.list
    title: List waiting requests
    effect: read
    description: List the customer requests that are waiting in the queue.
    inputSchema:
      type: object
      properties: {}
      required: []
    outputSchema:
      type: object
      properties:
        requests:
          type: array
          items:
            type: object
            properties:
              request_id:
                type: string
                description: The request's number
              order_id:
                type: string
                description: The order's number
              email:
                type: string
                description: The customer's email address
              message:
                type: string
                description: What the customer wrote
            required:
              - request_id
              - order_id
              - email
              - message
      required:
        - requests
  - name: requests.close
    title: Close a request
    effect: write
    description: Close a customer request that has been dealt with.
    inputSchema:
      type: object
      properties:
        request_id:
          type: string
          description: The request's number
        note:
          type: string
          description: A note for colleagues
      required:
        - request_id
  - name: orders.get
    title: Find an order
    effect: read
    description: Look an order up by its number, with its total and whether it was delivered.
    inputSchema:
      type: object
      properties:
        order_id:
          type: string
          description: The order's number
      required:
        - order_id
    outputSchema:
      type: object
      properties:
        order_id:
          type: string
          description: The order's number
        total:
          type: number
          description: What the customer paid
        status:
          type: string
          description: Where the order is
          enum:
            - placed
            - shipped
            - delivered
            - cancelled
        days_since_delivery:
          type: integer
          description: Days since it was delivered
      required:
        - order_id
        - total
        - status
        - days_since_delivery
  - name: customers.delete
    title: Delete a customer
    effect: destructive
    description: Delete a customer's record for good.
    inputSchema:
      type: object
      properties:
        customer_id:
          type: string
          description: The customer's number
      required:
        - customer_id
  - name: handbook.search
    title: Search the handbook
    effect: read
    description: Search the company handbook for a policy or a procedure.
    inputSchema:
      type: object
      properties:
        query:
          type: string
          description: What to look for
      required:
        - query
  - name: payments.refund
    title: Pay a refund
    effect: destructive
    description: Refund money to the card that paid for an order.
    inputSchema:
      type: object
      properties:
        order_id:
          type: string
          description: The order's number
        amount:
          type: number
          description: How much to pay back
        reason:
          type: string
          description: Why it is paid back
          enum:
            - damaged
            - late
            - unwanted
            - other
      required:
        - order_id
        - amount
        - reason
  - name: mail.send
    title: Send an email
    effect: write
    description: Send an email to a customer, a supplier or a colleague.
    inputSchema:
      type: object
      properties:
        to:
          type: array
          items:
            type: string
          description: Who it goes to
        subject:
          type: string
          description: The subject line
        body:
          type: string
          description: The message
      required:
        - to
        - subject
        - body
answers:
  trigger: Monday to Friday at half past eight, before the shop opens.
  reads: The requests waiting in the queue, the order behind each one, and the returns page of our handbook.
  steps: |-
    I fetch the waiting requests. Then, for each request:
    1. Find the order.
    2. Compare it with the returns page of the handbook.
    3. Pay the refund.
    4. Email the customer to say what we paid.
    5. Close the request.
  exceptions: |-
    When no order has that number, I email the customer for their receipt and leave the request there.
    When the handbook does not cover the case, it goes to the shop manager.
    When the payment does not go through, I try it again.
  approvals: A refund above 250 needs the shop manager. So does any refund once we have paid out more than 1,500 that day.
  closing: Each request in the queue is either closed or with somebody.
  never: |-
    Pay a second refund on one order.
    Pay back more than the order's total.
    Delete a customer's record.
    Promise a date for the money to arrive.
