format: 1
name: Encomendas de bolo
language: pt
trigger:
  kind: event
  text: chega um pedido de bolo pelo site da padaria
  said:
    - Quando chega um pedido de bolo pelo site da padaria
reads:
  - text: o pedido
    tool: pedidos.ler
    said:
      - O pedido
  - text: a agenda do forno
    tool: forno.agenda
    said:
      - a agenda do forno
steps:
  - id: ler-pedido
    text: ler o pedido
    reaches:
      - pedidos.ler
    finds:
      - key: decorado
        type: boolean
        text: o bolo é decorado
    said:
      - Leio o pedido e vejo se o bolo é decorado
  - id: avaliar-desenho
    text: avaliar o desenho
    reaches: []
    by: a confeiteira
    onlyIf:
      - fact: decorado
        op: =
        value: true
    said:
      - Se for, a confeiteira avalia o desenho
  - id: reservar-forno
    text: reservar um horário no forno
    reaches:
      - forno.agenda
      - forno.reservar
    said:
      - Depois reservo um horário no forno
    exceptions:
      - when: o forno está lotado no dia
        then: stop
        text: avisar o cliente
        reaches:
          - clientes.avisar
        said:
          - Se o forno estiver lotado no dia, aviso o cliente e paro por aí
  - id: cobrar-sinal
    text: mandar a cobrança do sinal
    reaches:
      - cobrancas.enviar
    said:
      - e mando a cobrança do sinal
exceptions:
  - when: o pedido fala em alergia
    then: handover
    to: a gerente
    said:
      - Se o pedido falar em alergia, quem cuida é a gerente
approvals:
  - text: um sinal acima de 300 reais
    approver: a gerente
    guard:
      tools:
        - cobrancas.enviar
      where:
        - arg: valor
          op: ">"
          value: 300
    said:
      - Sinal acima de 300 reais passa pela gerente
closing:
  text: o horário está reservado e a cobrança foi enviada
  said:
    - O horário está reservado e a cobrança foi enviada
never:
  - text: cobrar o sinal antes de reservar o forno
    guard:
      tools:
        - cobrancas.enviar
      before:
        any:
          - forno.reservar
        same: pedido
    said:
      - Cobrar o sinal antes de reservar o forno
  - text: garantir que um bolo não tem traços de nozes
    said:
      - Garantir que um bolo não tem traços de nozes
tools:
  - name: pedidos.ler
    title: Ler um pedido
    effect: read
    description: Mostra um pedido de bolo feito pelo site.
    inputSchema:
      type: object
      properties:
        pedido:
          type: string
          description: O número do pedido
      required:
        - pedido
    outputSchema:
      type: object
      properties:
        descricao:
          type: string
          description: O que o cliente pediu
        dia:
          type: string
          description: O dia da retirada
          format: date
        total:
          type: number
          description: O preço, em reais
      required:
        - descricao
        - dia
        - total
  - name: forno.agenda
    title: Ver a agenda do forno
    effect: read
    description: Lista os horários livres do forno em um dia.
    inputSchema:
      type: object
      properties:
        dia:
          type: string
          description: O dia
          format: date
      required:
        - dia
  - name: forno.reservar
    title: Reservar o forno
    effect: write
    description: Reserva um horário no forno para um pedido.
    inputSchema:
      type: object
      properties:
        pedido:
          type: string
          description: O número do pedido
        inicio:
          type: string
          description: Quando começa
          format: date-time
      required:
        - pedido
        - inicio
  - name: cobrancas.enviar
    title: Enviar uma cobrança
    effect: write
    description: Envia ao cliente um link de pagamento.
    inputSchema:
      type: object
      properties:
        pedido:
          type: string
          description: O número do pedido
        valor:
          type: number
          description: O valor, em reais
      required:
        - pedido
        - valor
  - name: clientes.avisar
    title: Avisar o cliente
    effect: write
    description: Envia uma mensagem a quem fez um pedido.
    inputSchema:
      type: object
      properties:
        pedido:
          type: string
          description: O número do pedido
        mensagem:
          type: string
          description: A mensagem
      required:
        - pedido
        - mensagem
answers:
  trigger: Quando chega um pedido de bolo pelo site da padaria.
  reads: O pedido e a agenda do forno.
  steps: |-
    Leio o pedido e vejo se o bolo é decorado. Se for, a confeiteira avalia o desenho.
    Depois reservo um horário no forno e mando a cobrança do sinal.
  exceptions: |-
    Se o forno estiver lotado no dia, aviso o cliente e paro por aí.
    Se o pedido falar em alergia, quem cuida é a gerente.
  approvals: Sinal acima de 300 reais passa pela gerente.
  closing: O horário está reservado e a cobrança foi enviada.
  never: |-
    Cobrar o sinal antes de reservar o forno.
    Garantir que um bolo não tem traços de nozes.
