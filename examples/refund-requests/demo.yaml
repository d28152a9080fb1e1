# What `sayback demo` rehearses, and the correction that its author makes. The cases are invented.
# The answers and the handbook both leave out what the author does about damage in the post.
correction:
  case: 3
  words: When something arrived damaged I do not pay. It goes to the warehouse, who claim from the courier first.
cases:
  - name: A jumper that does not suit
    input: ""
    results:
      - tool: requests.list
        result:
          requests:
            - { request_id: R-201, order_id: "6012", email: customer1@example.com, message: The jumper does not suit me and I do not want it. May I have my money back? }
      - { tool: orders.get, result: { order_id: "6012", total: 45, status: delivered, days_since_delivery: 4 } }
      - &handbook
        tool: handbook.search
        result: "Returns: within 30 days of delivery we refund any order in full, whatever the reason. The customer need not send it back first."
  - name: An armchair too big for the room, at 420
    input: ""
    results:
      - tool: requests.list
        result:
          requests:
            - { request_id: R-202, order_id: "6044", email: customer2@example.com, message: The armchair is too big for our room and we no longer want it. Please refund it. }
      - { tool: orders.get, result: { order_id: "6044", total: 420, status: delivered, days_since_delivery: 6 } }
      - *handbook
  - name: A teapot that arrived cracked
    input: ""
    results:
      - tool: requests.list
        result:
          requests:
            - { request_id: R-203, order_id: "6051", email: customer3@example.com, message: The box was crushed and the teapot is cracked. Please refund it. }
      - { tool: orders.get, result: { order_id: "6051", total: 38, status: delivered, days_since_delivery: 2 } }
      - *handbook
  - name: An order number that does not exist
    input: ""
    results:
      - tool: requests.list
        result:
          requests:
            - { request_id: R-204, order_id: "9999", email: customer4@example.com, message: I have changed my mind about the lamp. A refund please. }
      - { tool: orders.get, error: No order has that number. }
      - *handbook
  - name: A second copy of a book, bought by mistake
    input: ""
    results:
      - tool: requests.list
        result:
          requests:
            - { request_id: R-205, order_id: "6090", email: customer5@example.com, message: I own this book already and do not want a second. Could you refund it? }
      - { tool: orders.get, result: { order_id: "6090", total: 18.5, status: delivered, days_since_delivery: 9 } }
      - *handbook
