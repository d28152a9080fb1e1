name: Encomendas de bolo
language: pt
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
